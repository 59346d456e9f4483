// The files in `answers/` are named LESSON--right--NAME or LESSON--wrong--NAME. They are
// model-written and model-labelled.
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "course/catalogue.h"
#include "grading/judge.h"
#include "support/files.h"
#include "support/text.h"
#include "tests/clang/compiled/compilers.h"

namespace smemlab::test {
namespace {

/// What a student is told, but for the compiler's own words.
std::string told(const grading::Verdict& verdict) {
  const bool compiles = verdict.reason.find("compile") == std::string::npos;
  return fmt::format("{} {}", compiles ? verdict.reason : "It does not compile.",
                     fmt::join(verdict.lines, " "));
}

class Answers : public testing::Test {
 protected:
  grading::Verdict expect_same_verdict(const course::Lesson& lesson, const std::string& answer) {
    if (!markers_.contains(lesson.id)) {
      markers_[lesson.id] = {grading::marker_for(nvidia_, lesson, {}),
                             grading::marker_for(clang_, lesson, {})};
    }
    const auto& [theirs, ours] = markers_[lesson.id];
    grading::Verdict verdict = ours(answer, {});
    EXPECT_EQ(told(theirs(answer, {})), told(verdict));
    return verdict;
  }

  const course::Catalogue catalogue_ = course::load_catalogue();

 private:
  RunsWith nvidia_{Compiler::nvidia};
  RunsWith clang_{Compiler::clang};
  std::map<std::string, std::pair<grading::Marker, grading::Marker>> markers_;
};

TEST_F(Answers, GetTheSameVerdictsAsFromNvidias) {
  for (const std::filesystem::path& file : cuda_files("clang/answers")) {
    const std::string name = file.stem();
    SCOPED_TRACE(name);

    const grading::Verdict verdict =
        expect_same_verdict(catalogue_.at(name.substr(0, name.find("--"))), read_file(file));
    EXPECT_EQ(verdict.passed, name.find("--right--") != std::string::npos) << verdict.reason;
  }
}

TEST_F(Answers, SoDoChangedSolutions) {
  const char* const product = "sum += sa[y][k] * sb[k][x];";
  const std::vector<std::array<const char*, 3>> changes{
      {"second-barrier", "n > total", "n >= total"},
      {"second-barrier", "total += scratch[k]", "total += in[k]"},
      {"second-barrier", "count += scratch[k];", "{ count += scratch[k]; __syncthreads(); }"},
      {"second-barrier", "count += scratch[k];", "if (scratch[k]) ++count;"},
      {"divergent-barrier", "gap > 0", "gap > t"},
      {"bank-conflicts", "for (int gap = 64;",
       "if (t == 0) for (int k = 1; k < 128; ++k) part[0] += part[k]; for (int gap = 0;"},
      {"first-barrier", "int row[", "short row["},
      {"between-blocks", "atomicMax(top, best);",
       "if (best > atomicAdd(top, 0)) atomicExch(top, best);"},
      {"task-matrix-product", product, "sum += sa[y][k] * sb[k][x] + a[k % n] - a[k % n];"},
      {"task-matrix-product", "    __syncthreads();\n  }", "  }"},
      {"task-matrix-product", "int sa[", "short sa["},
      {"task-matrix-product", "sa[y][k] * sb[k][x]",
       "n % 8 == 0 ? sa[y][k] * sb[k][x] : row < n && col < n && at + k < n ? "
       "a[row * n + at + k] * b[(at + k) * n + col] : 0"},
      {"task-convolution", "int tile[", "short tile["},
      {"task-block-sum", "int part[", "short part["},
      {"task-scan", "int row[", "float row["},
      {"task-dot", "sum += a[i] * b[i];",
       "{ __shared__ int all[8192]; all[i] = a[i] * b[i]; sum += all[i]; }"},
      {"task-dot", "const int* a, const int* b", "int* __restrict__ a, const int* const b"},
      {"task-dot", "i < n;", "i < min(n, 512);"},
      {"task-reverse", "int* data, int n) {",
       "const int* in, int n) {\n  int* data = (int*)in + 1;"},
      {"task-histogram", "blockIdx.x * 512, end = min(first + 512, n)",
       "0, end = blockIdx.x == 0 ? n : 0"}};
  for (const auto& [id, old, with] : changes) {
    SCOPED_TRACE(with);
    const course::Lesson& lesson = catalogue_.at(id);
    const std::string solution = lesson.source(lesson.exercise->solution.kernel);
    ASSERT_THAT(solution, testing::HasSubstr(old));
    expect_same_verdict(lesson, replace_all(solution, old, with));
  }
}

}  // namespace
}  // namespace smemlab::test
