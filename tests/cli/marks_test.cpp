#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "grading/archive.h"
#include "model/stream.h"
#include "support/files.h"
#include "support/text.h"
#include "tests/cli/command_line.h"

namespace smemlab {
namespace {

using testing::HasSubstr;
using testing::Not;

class Marks : public testing::Test {
 protected:
  static test::Ran run(std::vector<std::string> words) {
    words.insert(words.begin(), test::program());
    return test::run_command({words});
  }

  [[nodiscard]] std::string at(const char* name) const { return folder.path() / name; }

  TemporaryFolder folder;
  std::string solution = read_file(share_folder() / "kernels/task-reverse/solution.cu");
};

TEST_F(Marks, AClassGetsATableAndAPageEach) {
  write_file(at("class/Élève_1_assignsubmission_file_/a.cu"), solution);
  write_file(at("class/=<b>_2_assignsubmission_file_/a.cu"),
             replace_all(solution, "__syncthreads();", ""));
  EXPECT_EQ(run({"grade", "task-reverse", at("class"), "--csv", at("marks.csv"), "--feedback",
                 at("pages"), "--seed", "77"})
                .status,
            1);
  const std::string table = read_file(at("marks.csv"));
  EXPECT_THAT(table, testing::StartsWith("\xEF\xBB\xBF"
                                         "file,passed,reason,student,score,max_score,id,late\r\n"));
  EXPECT_THAT(table, testing::AllOf(HasSubstr("\"Élève\",4,4,\"1\",\r\n"),
                                    HasSubstr("\"'=<b>\",2.8,4,\"2\",\r\n")));
  EXPECT_THAT(read_file(at("pages/Élève.html")), HasSubstr("4 of 4 points"));
  EXPECT_THAT(read_file(at("pages/student--b-.html")),
              testing::AllOf(HasSubstr(" data-showing="), Not(HasSubstr("=<b>"))));
  EXPECT_EQ(grading::entries_of_zip(std::filesystem::path(at("pages/for-moodle.zip"))).back().name,
            "Élève_1_assignsubmission_file_/feedback.html");
  EXPECT_TRUE(model::load(at("pages/student--b-.smemtrace")).at(0).has(model::FindingKind::race));

  write_file(at("class/=<b>_2_assignsubmission_file_/a.cu"), solution);
  EXPECT_EQ(run({"grade", "task-reverse", at("class"), "--feedback", at("pages")}).status, 0);
  EXPECT_FALSE(std::filesystem::exists(at("pages/student--b-.smemtrace")));
}

TEST_F(Marks, CanvasGetsAGradebookAndTheStudentsOwnFilesBack) {
  write_file(at("class/one_11_501_mine.cu"), replace_all(solution, "__syncthreads();", ""));
  write_file(at("class/two_LATE_12_text.html"),
             "<h1>Lab</h1><pre>" + escape_markup(solution) + "</pre>");
  write_file(at("class/three_13_503_all.zip"),
             grading::zip_of({{"answer.cu", "__global__ void reverse(int*, int) {\n  oops;\n}"}}));
  write_file(at("roster.csv"),
             "Student,ID,Section\nPoints Possible,,\nOne,11,A\nTwo,12,A\nFour,14,A\n");
  const test::Ran ran =
      run({"grade", "task-reverse", at("class"), "--gradebook", "canvas", at("out.csv"), "--roster",
           at("roster.csv"), "--feedback", at("pages")});
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(read_file(at("out.csv")),
              HasSubstr("Points Possible,,,4\r\nOne,11,A,2.8\r\nTwo,12,A,4\r\nFour,14,A,\r\n"));
  EXPECT_THAT(ran.errors, testing::AllOf(HasSubstr("three (id 13) has no row"),
                                         HasSubstr("send two their page")));
  const std::vector<grading::Entry> back =
      grading::entries_of_zip(std::filesystem::path(at("pages/for-canvas.zip")));
  ASSERT_EQ(back.size(), 2);
  EXPECT_EQ(back[0].name, "one_11_501_mine.cu");
  EXPECT_THAT(back[0].read(1 << 16).value_or(""),
              testing::AllOf(HasSubstr("row[n - 1 - t];  // <--"),
                             HasSubstr("// Feedback: 2.8 of 4 points")));
  EXPECT_EQ(grading::entries_of_zip(back[1]).size(), 2);
  EXPECT_THAT(read_file(at("pages/three.html")), HasSubstr("lit\" data-line=\"2\""));
  EXPECT_EQ(run({"grade", "task-reverse", at("class"), "--gradebook", "canvas", at("roster.csv"),
                 "--roster", at("roster.csv")})
                .status,
            2);
}

TEST_F(Marks, GradescopesListNamesEachOfAGroup) {
  write_file(at("export/submission_5/answer.cu"), solution);
  write_file(
      at("export/submission_metadata.yml"),
      "submission_5:\n  :submitters:\n  - :name: One\n    :sid: '007'\n    :email: a@example.edu\n"
      "  - :name: Two\n    :sid:\n    :email: b@example.edu\n  :score: 0.0\n");
  const auto results = run({"grade", "task-reverse", at("export"), "--json"}).report()["results"];
  ASSERT_EQ(results.size(), 2);
  EXPECT_EQ(results[0]["id"], "007");
  EXPECT_EQ(results[1]["student"], "Two");
  EXPECT_EQ(results[1]["id"], "b@example.edu");
  write_file(at("export/submission_metadata.yml"), "a: [");
  EXPECT_THAT(run({"grade", "task-reverse", at("export")}).errors,
              HasSubstr("submission_metadata.yml"));
}

TEST_F(Marks, OnlyStaffLearnWhyAHiddenTestFailed) {
  write_file(at("one.cu"), replace_all(solution, "row[256]", "row[128]"));
  EXPECT_THAT(run({"grade", "task-reverse", at("one.cu"), "--feedback", at("pages"), "--gradescope",
                   at("results.json"), "--csv", at("marks.csv")})
                  .output,
              HasSubstr("for staff, hidden test 1: With n=256"));
  for (const char* file : {"pages/one.html", "results.json", "marks.csv"})
    EXPECT_THAT(read_file(at(file)),
                testing::AllOf(HasSubstr("hidden test 1"), Not(HasSubstr("n=256"))))
        << file;
}

TEST_F(Marks, TwoFilesThatCouldBeTheAnswerStopTheTable) {
  write_file(at("class/one/first.cu"), solution);
  write_file(at("class/one/second.cu"), solution + "// changed");
  write_file(at("class/two/a.cu"), solution);
  write_file(at("class/two/report.pdf"), "");
  const test::Ran ran = run({"grade", "task-reverse", at("class"), "--csv", at("marks.csv")});
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.output, testing::AllOf(HasSubstr("one/first.cu, one/second.cu"),
                                         HasSubstr("report.pdf: it is no source file")));
  EXPECT_FALSE(std::filesystem::exists(at("marks.csv")));
}

TEST_F(Marks, TheAutograderWritesGradescopesResults) {
  ASSERT_EQ(run({"exercise", "task-reverse", "--autograder", at("source")}).status, 0);
  write_file(at("submission/mine.cu"), solution);
  write_file(at("submission/main.cu"), "int main() {}");
  write_file(at("submission/a draft.cu"), "");
  EXPECT_EQ(
      run({"grade", "task-reverse", at("submission"), "--gradescope", at("class.json")}).status, 2);
  const test::Ran ran = test::run_command(
      {.arguments = {at("source/run_autograder")},
       .environment = {{"AUTOGRADER", folder.path()}, {"SMEMLAB", test::program()}}});
  ASSERT_EQ(ran.status, 0) << ran.errors;
  const auto results = nlohmann::json::parse(read_file(at("results/results.json")));
  EXPECT_EQ(results["score"], 4);
  EXPECT_EQ(results["tests"][3]["name"], "hidden test 2");
  EXPECT_EQ(results["tests"][3]["status"], "passed");
}

TEST_F(Marks, AHandOutHasNoSolutionAndNoHiddenTest) {
  ASSERT_EQ(run({"exercise", "task-reverse", "--folder", at("out")}).status, 0);
  std::string all;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(at("out")))
    all += entry.is_regular_file() ? read_file(entry) : "";
  EXPECT_THAT(all, testing::AllOf(HasSubstr("./check n=45"), HasSubstr("-arch=sm_75"),
                                  HasSubstr("class Inputs"), Not(HasSubstr("n=256")),
                                  Not(HasSubstr("row[t]"))));
  EXPECT_EQ(run({"exercise", "task-reverse", "--folder", at("out")}).status, 2);
}

}  // namespace
}  // namespace smemlab
