#include "grading/submissions.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <zip.h>

#include <map>
#include <random>

#include "support/error.h"
#include "support/files.h"

namespace smemlab::grading {
namespace {

using Files = std::map<std::string, std::string>;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

std::string kernel(const std::string& body) {
  return "__global__ void scan(int* out) {" + body + "}";
}

class Download : public testing::Test {
 protected:
  void write_zip(const Files& files) const {
    zip_t* archive = zip_open(zip.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, bytes] : files)
      zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0),
                   ZIP_FL_ENC_UTF_8);
    ASSERT_EQ(zip_close(archive), 0);
  }

  /// Each student's text, or else their problem.
  static Files read(const std::filesystem::path& path) {
    Files found;
    for (const Submission& each : read_submissions({&path, 1}, kernel("")).answers)
      EXPECT_TRUE(found.emplace(each.student.name, each.text + each.problem + each.doubt).second);
    return found;
  }

  /// As a zip, which must give what the same files give as a folder.
  Files students_of(const Files& files) {
    const TemporaryFolder unpacked;
    for (const auto& [name, bytes] : files) write_file(unpacked.path() / name, bytes);
    write_zip(files);
    EXPECT_EQ(read(unpacked.path()), read(zip));
    return read(zip);
  }

  /// "name|id|late" for each student in the zip.
  [[nodiscard]] std::vector<std::string> identities() const {
    std::vector<std::string> all;
    for (const auto& each : read_submissions({&zip, 1}, kernel("")).answers)
      all.push_back(each.student.name + "|" + each.student.id +
                    (each.student.late == true ? "|late" : ""));
    return all;
  }

  TemporaryFolder folder;
  std::filesystem::path zip = folder.path() / "class 1.ZIP";
};

TEST_F(Download, TheStudentComesFromThePath) {
  EXPECT_THAT(
      students_of({{"first_1234_56789_a.cu", "1"},
                   {"second_LATE_22_333_my_kernel-1.CU", "2"},
                   {"third_44_555_a.pdf", ""}}),
      ElementsAre(Pair("first", "1"), Pair("second", "2"), Pair("third", HasSubstr("No `.cu`"))));
  EXPECT_THAT(students_of({{"Élève Un_71_assignsubmission_file_/a.cu", "1"},
                           {"Same_8_assignsubmission_file_a.cu", "2"},
                           {"Same_9_assignsubmission_file/a.cu", "3"},
                           {"__MACOSX/._a.cu", ""}}),
              ElementsAre(Pair("Same (8)", "2"), Pair("Same (9)", "3"), Pair("Élève Un", "1")));
  EXPECT_THAT(students_of({{"assignment_5_export/submission_17/src/a.cu", "1"},
                           {"assignment_5_export/submission_metadata.yml", ""}}),
              ElementsAre(Pair("submission_17", "1")));
  EXPECT_THAT(students_of({{"week/one/a.cu", "1"}, {"week/two.cu", "2"}}),
              ElementsAre(Pair("one", "1"), Pair("two", "2")));
}

TEST_F(Download, OfCanvasHasEveryStudentOnceUnderADatedFolder) {
  EXPECT_THAT(students_of({{"hw2_2026_10_05/de_la_cruz_LATE_11_501_answer.cu", kernel("1")},
                           {"hw2_2026_10_05/de_la_cruz_LATE_11_777_answer-1.cu", kernel("2")},
                           {"hw2_2026_10_05/typist_12_text.html", "<p>"},
                           {"hw2_2026_10_05/LATE_anon_x7Kq2_600_lab_10_20_a.cu", kernel("3")}}),
              ElementsAre(Pair("anon_x7Kq2", kernel("3")), Pair("de_la_cruz", kernel("2")),
                          Pair("typist", HasSubstr("text entry"))));
  EXPECT_THAT(identities(),
              ElementsAre("anon_x7Kq2|x7Kq2|late", "de_la_cruz|11|late", "typist|12"));
}

TEST_F(Download, OfBlackboardPartsTheTaskFromTheUserAndTakesTheLastAttempt) {
  EXPECT_THAT(students_of({{"Lab_03_20481101_attempt_2026-10-01-09-00-00_answer.cu", kernel("1")},
                           {"Lab_03_20481101_attempt_2026-10-02-08-00-00_k.cu", kernel("2")},
                           {"Lab_03_s_one_attempt_2026-10-01-09-00-00.txt",
                            "Name: Student One (s_one)\r\nAssignment: Lab_03"},
                           {"Lab_03_s_two_attempt_2026-10-01-09-00-00_k.cu.txt", kernel("3")}}),
              ElementsAre(Pair("20481101", kernel("2")), Pair("Student One", HasSubstr("No `.cu`")),
                          Pair("s_two", kernel("3"))));
  EXPECT_THAT(identities(), ElementsAre("20481101|20481101", "Student One|s_one", "s_two|s_two"));
}

TEST_F(Download, OfRepositoriesTakesTheFileThatDefinesTheKernel) {
  const std::string host = "__global__ void scan(int* out);\nint main() { scan<<<1, 1>>>(0); }";
  EXPECT_THAT(students_of({{"hw-2-a-b/answer.cu", kernel("")},
                           {"hw-2-a-b/lessons/x/main.cu", host},
                           {"hw-2-a-b/lab_2026_10_05.cu", kernel("1")},
                           {"hw-2-c/answer.cu", kernel("2")},
                           {"hw-2-c/draft.cu", kernel("3")}}),
              ElementsAre(Pair("hw-2-a-b", kernel("1")), Pair("hw-2-c", kernel("2"))));
  EXPECT_THAT(identities(), ElementsAre("hw-2-a-b|a-b", "hw-2-c|c"));
  EXPECT_EQ(read_submissions({&zip, 1}, kernel("")).passed_over.size(), 3U);
  EXPECT_THAT(students_of({{"mine/answer.cu", kernel("1")}, {"mine/lessons/x/main.cu", host}}),
              ElementsAre(Pair("mine", kernel("1"))));
}

TEST_F(Download, HasAStudentsOwnZipOpened) {
  write_zip({{"work/src/k.cu", kernel("1")}, {"__MACOSX/work/._k.cu", ""}});
  EXPECT_THAT(students_of({{"One_1_assignsubmission_file/w.zip", read_file(zip)},
                           {"Two_2_assignsubmission_file_w.ZIP", "PK"},
                           {"Default group_assignsubmission_onlinetext/onlinetext.html", ""}}),
              ElementsAre(Pair("Default group", HasSubstr("text entry")), Pair("One", kernel("1")),
                          Pair("Two", HasSubstr("not whole"))));
}

TEST_F(Download, IsRefusedIfItCanBeReadInTwoWays) {
  for (const Files& files :
       {Files{{"a_11_22_k.cu", ""}, {"b.cu", ""}},
        Files{{"a_11_22_k.cu", ""}, {"B_1_assignsubmission_file/k.cu", ""}},
        Files{{"x/a_11_22_k.cu", ""}, {"x/b_12_23_k.cu", ""}, {"y/c_13_24_k.cu", ""}},
        Files{{"One_a_attempt_2026-10-01-09-00-00_k.cu", ""},
              {"Two_a_attempt_2026-10-01-09-00-00_k.cu", ""}}}) {
    write_zip(files);
    EXPECT_THAT([&] { read(zip); }, testing::ThrowsMessage<Error>(HasSubstr("cannot tell whose")));
  }
}

TEST_F(Download, OfAnyNamesGivesEachStudentTheirOwnAnswerAndAccountsForEveryFile) {
  std::mt19937 random(9);
  for (int round = 0; round < 60; ++round) {
    const auto words = [&] {
      std::string text = "n";
      for (auto left = random() % 4; left > 0; --left)
        text += std::array{"_x", "-y", " z", "\u00e9"}.at(random() % 4);
      return text;
    };
    Files files;
    const int students = 2 + static_cast<int>(random() % 5);
    for (int id = 10; id < 10 + students; ++id) {
      const std::string start = std::array{fmt::format("{}_{}_500_", words(), id),
                                           fmt::format("{}_{}_assignsubmission_file/", words(), id),
                                           fmt::format("Lab_1_{}_attempt_2026-01-02-03-04-05_", id)}
                                    .at(round % 3);
      files[start + words() + ".cu"] = kernel(std::to_string(id));
      if (random() % 2 == 0) files[start + "main.cu"] = "int main() {}";
    }
    write_zip(files);
    const auto [answers, passed_over] = read_submissions({&zip, 1}, kernel(""));
    ASSERT_EQ(std::ssize(answers), students) << round;
    EXPECT_EQ(answers.size() + passed_over.size(), files.size()) << round;
    for (const Submission& each : answers) EXPECT_EQ(each.text, kernel(each.student.id));
  }
}

TEST_F(Download, NothingIsUnpackedAndAHugeEntryFailsAlone) {
  write_zip({{"../out/a.cu", "1"}, {"big.cu", std::string(20'000'000, ' ')}});
  EXPECT_THAT(read(zip), ElementsAre(Pair("..", "1"), Pair("big", HasSubstr("64 KB"))));
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder.path())), 1);
}

TEST_F(Download, DamageIsNeverTakenForAnAnswer) {
  const std::string text = "__global__ void kernel(int* out) { out[0] = 1; }";
  write_zip({{"a.cu", text}});
  const std::string whole = read_file(zip);
  std::mt19937 random(4);
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    std::string bytes = whole;
    bytes[random() % bytes.size()] ^= static_cast<char>(1 + (random() % 255));
    write_file(zip, bytes);
    try {
      for (const auto& [student, got] : read(zip)) EXPECT_EQ(got, text);
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 50);
}

}  // namespace
}  // namespace smemlab::grading
