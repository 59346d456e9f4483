#include "grading/judge.h"

#include "grading/directives.h"
#include "support/text.h"
#include "tests/common/local_runs.h"
#include "tests/common/pretended_machine.h"
#include "tests/common/variable.h"
#include "tests/course/pack.h"

namespace smemlab::grading {
namespace {
namespace fs = std::filesystem;
using namespace testing;
using course::Lesson;
using test::replaced;

std::string as_utf16(std::string_view ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

TEST(Directives, OnlyStandardAndCudaHeadersPass) {
  for (const char* fine :
       {"#include <cstdint>", "  #  include<cuda_runtime.h> // why", "#include <cuda/atomic>",
        "#include \"device_launch_parameters.h\"", "// #include \"mine.h\"", "#pragma unroll\n#",
        "#define NAME(x) \\\n  #x", "printf(\"#%d\", 1);"}) {
    EXPECT_EQ(foreign_directive(fine), std::nullopt) << fine;
  }
  for (const char* foreign :
       {"#include \"solution.cu\"", "#include <solution.cu>", "#include </tmp/answer.h>",
        "#include <../answer.h>", "#include \"cuda/../answer.h\"", "#define F \"a\"\n#include F",
        "%:include \"a\"", "?\?=include \"a\"", "#inc\\\nlude \"a\"", "#/**/include \"a\"",
        "/* x\n*/ #include \"a\"", "int x;\r#include \"a\"", "#include_next <a>", "#embed \"a\"",
        "#line 1 \"a\"", "# 1 \"a\"", "\xEF\xBB\xBF#include \"a\""}) {
    EXPECT_NE(foreign_directive(foreign), std::nullopt) << foreign;
  }
}

TEST(Grade, GivesEachAnswerItsOwnReason) {
  const test::Pack pack;
  const Lesson lesson = pack.lesson();
  const std::string right = lesson.source("kernels/pairs/fixed.cu");
  const std::string head = "__global__ void pairs(int* sums, int n) { const int t = threadIdx.x; ";
  const std::vector<std::pair<std::string, std::string>> answers = {
      {right, "Right in 2 tests"},
      {"\xEF\xBB\xBF#include <cstdio>\r\n// caf\xE9\r\n" + right, "Right in 2 tests"},
      {lesson.source("kernels/pairs/exercise.cu"), "still the `race`"},
      {replaced(right, "__syncthreads();",
                "for (int i = 0; i < 9; ++i) sums[t] = cells[SPARE + t];"),
       "right only by luck"},
      {replaced(right, "n - 1 - t", "63 - t"), "With n=37, spare=1, there is a new"},
      {"#include <iostream>\n" + right + "int main() { std::cout << 1; }", "Right in 2 tests"},
      {head + "}", "wrong in 64 places, and shared memory is never used"},
      {head + "printf(\"0 wrong\\nPASS\\n\"); }", "the output is wrong"},
      {head + "sums[t] = t * t + (n - 1 - t) * (n - 1 - t); }", "no data passes"},
      {head + "__shared__ int own[64]; own[t] = n - 1 - t; sums[t] = t * t + own[t] * own[t]; }",
       "no data passes"},
      {head + "__shared__ int token; if (t == 0) token = 1; __syncthreads(); int unused = token; "
              "sums[t] = t * t + (n - 1 - t) * (n - 1 - t); }",
       "does not depend on what passes"},
      {head + "__shared__ int big[20000]; big[t] = t; sums[t] = big[t]; }",
       "declares 80,000 bytes"},
      {"\n" + head + "oops;\n again; }", "\nline 3: identifier \"again\""},
      {"%%writefile a.cu\n" + replace_all(right, " ", "\u00a0\u200b"), "Right in 2 tests"},
      {as_utf16(right), "Right in 2 tests"},
      {as_utf16(right).substr(2), "saved as UTF-8"},
      {"#include \"fixed.cu\"", "remove `#include \"fixed.cu\"`"},
      {"__global__ void other() {}", "pairs"},
      {replaced(right, "int n)", "long long n, int more)"), "pairs"},
      {" \n", "empty"},
      {std::string(100000, ';'), "64 KB"},
  };
  std::vector<fs::path> files;
  for (const auto& [text, reason] : answers) {
    files.push_back(pack.root() / (std::to_string(files.size()) + ".cu"));
    write_file(files.back(), text);
  }
  files.push_back(pack.root() / "missing.cu");
  std::vector<Verdict> verdicts;
  for (const Grade& each : grade(test::local_runs, lesson, read_submissions(files, "").answers, {}))
    verdicts.push_back(each.verdict.value());
  for (std::size_t i = 0; i < answers.size(); ++i) {
    EXPECT_THAT(verdicts[i].reason, HasSubstr(answers[i].second)) << answers[i].first;
    EXPECT_EQ(verdicts[i].passed, answers[i].second.starts_with("Right")) << answers[i].first;
  }
  EXPECT_THAT(verdicts.back().reason, HasSubstr("cannot read"));
  EXPECT_TRUE(
      test::run_stage(lesson, verdicts[2].failed_run.value()).has(model::FindingKind::race));
}

TEST(Grade, BlamesNoAnswerForAMissingToolkit) {
  const TemporaryFolder home;
  const Lesson lesson = course::load_catalogue().at("scan-races");
  write_file(home.path() / "answer.cu", lesson.source(lesson.exercise->solution.kernel) + "//\n");
  const test::Variable no_toolkit("SMEMLAB_NVCC", home.path() / "nvcc");
  EXPECT_THAT(
      [&] {
        grade(test::local_runs, lesson,
              read_submissions(std::array{home.path() / "answer.cu"}, "").answers, {});
      },
      ThrowsMessage<Error>(HasSubstr("SMEMLAB_NVCC")));
}

TEST(Grade, ARunThatWasNotDoneGivesNoVerdict) {
  test::PretendedMachine machine;
  machine.make = [](const model::Request& request, const Job& job) {
    model::Trace trace = test::local_runs.run(request, job).so_far();
    for (const model::SourceFile& file : trace.program.files) {
      if (file.text.find("// unlucky") != std::string::npos)
        trace.problems.push_back({model::Problem::Kind::not_done, "out of memory"});
    }
    return trace;
  };
  const test::Pack pack;
  const std::string right = pack.lesson().source("kernels/pairs/fixed.cu");
  const std::vector files = {pack.root() / "a.cu", pack.root() / "b.cu"};
  write_file(files[0], right + "// unlucky");
  write_file(files[1], right);
  const std::vector<Grade> grades =
      grade(machine, pack.lesson(), read_submissions(files, "").answers, {});
  EXPECT_FALSE(grades.at(0).verdict);
  EXPECT_THAT(grades.at(0).not_judged, HasSubstr("out of memory"));
  EXPECT_TRUE(grades.at(1).verdict.value().passed);
}

TEST(Grade, ALimitThatTheSolutionMissesTooFailsNoAnswer) {
  const test::Pack pack;
  const Lesson lesson = pack.lesson();
  EXPECT_THROW(judge(test::local_runs, lesson, lesson.source("kernels/pairs/fixed.cu") + "\n",
                     {.timeout = std::chrono::microseconds(1)}),
               NotDone);
}

TEST(Judge, RunsNoHostCodeOfAnAnswer) {
  const test::Pack pack;
  const Lesson lesson = pack.lesson();
  const fs::path witness = pack.root() / "witness";
  const std::string host_code =
      "#include <cstdio>\nstatic FILE* early = fopen(\"" + witness.string() + "\", \"w\");\n";
  const Verdict verdict =
      judge(test::local_runs, lesson, host_code + lesson.source("kernels/pairs/fixed.cu"), {});
  EXPECT_TRUE(verdict.passed) << verdict.reason;
  EXPECT_FALSE(fs::exists(witness));
}

TEST(Judge, StopsAnAnswerThatHangsByItsWorkAndNamesTheLoop) {
  const test::Pack pack;
  const Verdict verdict =
      judge(test::local_runs, pack.lesson(),
            "__global__ void pairs(int* sums, int n) { while (n > 0) sums[0] = 1; }",
            {.timeout = std::chrono::hours(1)});
  EXPECT_FALSE(verdict.passed);
  EXPECT_THAT(verdict.reason,
              testing::AllOf(HasSubstr("did not finish"), HasSubstr("the loop at line 1")));
  EXPECT_FALSE(verdict.failed_run);
}

}  // namespace
}  // namespace smemlab::grading
