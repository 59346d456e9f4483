// Answers to the built-in exercises.
#include <gmock/gmock.h>

#include "authoring/mutants.h"
#include "grading/judge.h"
#include "support/text.h"
#include "tests/common/local_runs.h"
#include "tests/course/pack.h"

namespace smemlab::grading {
namespace {

using test::replaced;
using testing::HasSubstr;

/// The verdict on the solution with one piece replaced.
Verdict with_change(const char* id, const char* old, const char* with,
                    Extent extent = Extent::to_first_failure) {
  const course::Lesson lesson = course::load_catalogue().at(id);
  return judge(test::local_runs, lesson,
               replaced(lesson.source(lesson.exercise->solution.kernel), old, with), {}, {},
               extent);
}

TEST(BuiltInLessonAnswers, AnEdgeCaseFailsWithoutBlamingASchedule) {
  const Verdict verdict = with_change("second-barrier", "n > total", "n >= total");
  EXPECT_THAT(verdict.reason,
              testing::ContainsRegex(
                  "^With n=64, the output is wrong.*out\\[[0-9]+\\] is [0-9]+, expected"));
}

TEST(BuiltInLessonAnswers, ShortcutsFail) {
  EXPECT_THAT(with_change("second-barrier", "total += scratch[k]", "total += in[k]").reason,
              HasSubstr("loads from global memory, and the budget is"));
  EXPECT_THAT(with_change("second-barrier", "count += scratch[k];",
                          "{ count += scratch[k]; __syncthreads(); }")
                  .reason,
              HasSubstr("divergent-barrier"));
  EXPECT_THAT(with_change("divergent-barrier", "gap > 0", "gap > t").reason,
              HasSubstr("divergent-barrier"));
  const Verdict lazy =
      with_change("bank-conflicts", "for (int gap = 64;",
                  "if (t == 0) for (int k = 1; k < 128; ++k) part[0] += part[k]; for (int gap = 0;",
                  Extent::every_test);
  EXPECT_THAT(lazy.reason, HasSubstr("in its busiest thread"));
  EXPECT_LT(lazy.score(), 3);
  EXPECT_EQ(lazy.earned().budget, 0);
}

TEST(BuiltInLessonAnswers, AWastefulAnswerBeatsARacyOneAndPrintingIsFree) {
  const auto product = [](const char* old, const char* with) {
    return with_change("task-matrix-product", old, with, Extent::every_test);
  };
  const char* const sum = "sum += sa[y][k] * sb[k][x];";
  const Verdict wasteful = product(sum, "sum += sa[y][k] * sb[k][x] + a[k % n] - a[k % n];");
  EXPECT_FALSE(wasteful.passed);
  EXPECT_DOUBLE_EQ(wasteful.earned().output + wasteful.earned().safety, 3.2);
  const Verdict racy = product("    __syncthreads();\n  }", "  }");
  EXPECT_LT(racy.score(), 3.2);
  EXPECT_EQ(racy.earned().safety, 0);
  EXPECT_TRUE(product(sum,
                      "{ sum += sa[y][k] * sb[k][x]; if (x + y == 0) for (int i = 0; i < 8; ++i) "
                      "printf(\"%d\", sa[i][k]); }")
                  .passed);
}

TEST(BuiltInLessonAnswers, ANarrowTypeOrAFixedSizeFails) {
  for (const auto& [id, old] : {std::pair("task-matrix-product", "int sa["),
                                {"task-convolution", "int tile["},
                                {"task-block-sum", "int part["},
                                {"first-barrier", "int row["}}) {
    EXPECT_FALSE(with_change(id, old, replace_all(old, "int", "short").c_str()).passed) << id;
  }
  EXPECT_FALSE(with_change("task-scan", "int row[", "float row[").passed);
  EXPECT_FALSE(with_change("task-dot", "sum += a[i] * b[i];",
                           "{ __shared__ int all[8192]; all[i] = a[i] * b[i]; sum += all[i]; }")
                   .passed);
}

TEST(BuiltInLessonAnswers, MathsThatNvccTakesCompiles) {
  const Verdict verdict = with_change(
      "task-dot", "sum += a[i] * b[i];",
      "sum += a[i] * b[i] * (int)(pow(2, 0.0f) + pow(0.0f, M_LN2) + std::expf(-HUGE_VALF));");
  EXPECT_TRUE(verdict.passed) << verdict.reason;
}

TEST(BuiltInLessonAnswers, AUsualCompileErrorSaysWhatToWrite) {
  const auto reason = [](const char* before, const char* value) {
    const course::Lesson lesson = course::load_catalogue().at("task-dot");
    const std::string body =
        replaced(lesson.source(lesson.exercise->solution.kernel), "b[i];", value);
    return judge(test::local_runs, lesson, before + body, {}).reason;
  };
  EXPECT_THAT(reason("int one() { return 1; }\n", "one();"), HasSubstr("put `__device__` before"));
  EXPECT_THAT(reason("", "one();"), testing::Not(HasSubstr("__device__")));
  EXPECT_THAT(reason("#include <limits>\n", "std::numeric_limits<int>::max();"),
              HasSubstr("`INT_MAX`"));
  EXPECT_THAT(reason("#include <algorithm>\n", "std::max(1, 2);"), HasSubstr("leave out `std::`"));
  EXPECT_THAT(reason("", "sqrt(n);"), HasSubstr("`(float)`"));
  EXPECT_THAT(reason("extern \"C\" ", "b[i];"), HasSubstr("without `extern"));
  EXPECT_THAT(reason("", "b[i]; register int k;"), HasSubstr("Right in"));
}

TEST(BuiltInLessonAnswers, TwoAtomicsAreNotOne) {
  EXPECT_FALSE(with_change("between-blocks", "atomicMax(top, best);",
                           "if (best > atomicAdd(top, 0)) atomicExch(top, best);")
                   .passed);
}

TEST(BuiltInLessonAnswers, ASignatureMayDifferByItsQualifiers) {
  EXPECT_TRUE(with_change("task-dot", "const int* a, const int* b",
                          "int* __restrict__ a, const int* const b")
                  .passed);
  EXPECT_THAT(
      with_change(
          "task-reverse", "int* data, int n) {\n  __shared__ int row[256];",
          "const int* in, int n) {\n  int* data = (int*)in + 1;\n  __shared__ int row[256];")
          .reason,
      HasSubstr("`in["));
}

TEST(BuiltInLessonAnswers, ABudgetAppliesAtTheEdgesToo) {
  EXPECT_THAT(with_change("task-matrix-product", "sa[y][k] * sb[k][x]",
                          "n % 8 == 0 ? sa[y][k] * sb[k][x] : row < n && col < n && at + k < n ? "
                          "a[row * n + at + k] * b[(at + k) * n + col] : 0")
                  .reason,
              HasSubstr("with n=13 it needs"));
}

TEST(BuiltInLessonAnswers, AFastAnswerMustBeRightAtTheSizeThatIsTimed) {
  EXPECT_THAT(with_change("task-fast-product", "at < n", "at < min(n, 128)").reason,
              HasSubstr("at its real size it is wrong (c[0] is"));
}

TEST(BuiltInLessonAnswers, OneBlockMayNotDoItAllAndAScanMayNotAddMore) {
  EXPECT_THAT(with_change("task-histogram", "blockIdx.x * 512, end = min(first + 512, n)",
                          "0, end = blockIdx.x == 0 ? n : 0")
                  .reason,
              HasSubstr("in its busiest block"));
  const course::Lesson scan = course::load_catalogue().at("task-scan");
  EXPECT_THAT(
      judge(test::local_runs, scan, R"(__global__ void scan(const int* in, int* out, int n) {
  __shared__ int row[128];
  const int t = threadIdx.x, first = 2 * t < n ? in[2 * t] : 0;
  int sum = first + (2 * t + 1 < n ? in[2 * t + 1] : 0), before = 0;
  for (int gap = 1; gap < 128; gap *= 2) {
    row[t] = sum;
    __syncthreads();
    const int left = t >= gap ? row[t - gap] : 0;
    sum += left;
    before += left;
    __syncthreads();
  }
  if (2 * t < n) out[2 * t] = before;
  if (2 * t + 1 < n) out[2 * t + 1] = before + first;
})",
            {})
          .reason,
      HasSubstr("operations that combine"));
}

TEST(BuiltInLessonAnswers, AnExerciseThatIsHandedBackEarnsLittle) {
  for (const char* id : {"reduction", "bank-conflicts", "warp-lockstep"}) {
    const course::Lesson lesson = course::load_catalogue().at(id);
    const Verdict verdict =
        judge(test::local_runs, lesson, lesson.source(lesson.exercise->faulty.kernel), {}, {},
              Extent::every_test);
    EXPECT_LE(verdict.score(), 0.101 * static_cast<double>(verdict.max_score())) << id;
  }
}

TEST(BuiltInLessonAnswers, ADependenceThroughABranchIsEnough) {
  EXPECT_TRUE(
      with_change("second-barrier", "count += scratch[k];", "if (scratch[k]) ++count;").passed);
}

TEST(BuiltInLessonAnswers, EachTestHasItsPointsAndAHiddenOneKeepsItsSize) {
  const Verdict verdict = with_change("task-dot", "i < n;", "i < min(n, 512);", Extent::every_test);
  EXPECT_EQ(verdict.score(), 3);
  EXPECT_EQ(verdict.max_score(), 4);
  EXPECT_EQ(verdict.reason, "It fails hidden test 1.");
  EXPECT_FALSE(verdict.failed_run);
}

TEST(BuiltInLessonAnswers, TheSecretChangesTheInputs) {
  const course::Lesson lesson = course::load_catalogue().at("task-reverse");
  const auto seed_from = [&](std::uint64_t secret) {
    return judge(test::local_runs, lesson, lesson.source(lesson.exercise->faulty.kernel),
                 {.seed = secret})
        .failed_run.value()
        .overrides.at("seed");
  };
  EXPECT_EQ(seed_from(5), seed_from(5));
  EXPECT_NE(seed_from(5), seed_from(6));
}

TEST(BuiltInLessonAnswers, JustTheMutantsThatAreRightPass) {
  std::vector<std::string> passing;
  for (const course::Mistake& note :
       authoring::passing_mutants(test::local_runs, course::load_catalogue().lessons, {})) {
    passing.push_back(fmt::format("{}: {} {}", note.lesson,
                                  trim(split_lines(read_file(note.file)).at(note.line - 1)),
                                  note.message));
  }
  std::vector<std::string> right;
  const auto add = [&](const char* change, std::initializer_list<const char*> lines) {
    for (const char* line : lines)
      right.push_back(fmt::format("{} the solution still passes with {}", line, change));
  };
  // All the other threads store the one value.
  add("`!=` for `==`",
      {"stale-shared-memory: if (t == 0) sums[blockIdx.x] = part[0];",
       "lost-updates: if (t == 0) count = 0;", "lost-updates: if (t == 0) *found = count;",
       "bank-conflicts: if (t == 0) sums[blockIdx.x] = part[0];",
       "reduction: if (t == 0) out[blockIdx.x] = low[0];",
       "occupancy: if (t == 0) out[blockIdx.x] = tile[0];",
       "task-dot: if (t == 0) out[0] = part[0];",
       "task-block-sum: if (t == 0) sums[blockIdx.x] = part[0];"});
  // One more round, which adds nothing.
  add("`<=` for `<`", {"warp-lockstep: for (int step = 1; step < 32; step *= 2) {",
                       "task-matrix-product: for (int at = 0; at < n; at += 8) {",
                       "task-attention: for (int first = 0; first < n; first += 32) {",
                       "task-scan: for (int gap = 1; gap < 128; gap *= 2) {",
                       "task-long-scan: for (int step = 1; step < 64; step *= 2) {"});
  // The index is odd.
  add("`<=` for `<`",
      {"task-scan: if (i < 256) row[i] += row[i - gap];", "task-scan: if (i < 256) {"});
  EXPECT_THAT(passing, testing::UnorderedElementsAreArray(right));
}

TEST(Mutants, ChangeAComparisonAnIndexOrABarrier) {
  std::vector<std::string> changes;
  for (const authoring::Mutant& mutant :
       authoring::mutants_of("void f() { __shared__ int a[4]; float b[2], c[2][2]; if (i < n) a[i "
                             "<< 1] = p->x; /* a < "
                             "b */ __syncthreads(); }")) {
    changes.push_back(mutant.change);
  }
  EXPECT_THAT(changes, testing::ElementsAre("`<=` for `<`", "`[(i << 1) + 1]` for `[i << 1]`",
                                            "no `__syncthreads()`"));
}

}  // namespace
}  // namespace smemlab::grading
