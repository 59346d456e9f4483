#include <gmock/gmock.h>

#include "support/files.h"
#include "support/text.h"
#include "tests/cli/command_line.h"

namespace smemlab {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// It exits with 0 whatever its output, and is too large for a test.
constexpr const char* lab = R"(#include <cstdio>
#include <vector>
using namespace std;
#include "common.h"
#define CHECK(call) do { if ((call) != cudaSuccess) return 2; } while (0)
const int PADDING = 1;
const int n = 1 << 22;

__device__ float secret_mean(float a, float b) { return (a + b) / 2; }

// out[i] is the mean of in[i] and in[i + 1].
template <typename T>
__global__ void smooth(const T* in, T* out, int n) {
  __shared__ T tile[BLOCK + PADDING];
  const int t = threadIdx.x, i = blockIdx.x * BLOCK + t;
  if (i <= n) tile[t] = in[i];
  if (t == 0 && i + BLOCK <= n) tile[BLOCK] = in[i + BLOCK];
  __syncthreads();
  if (i < n) out[i] = secret_mean(tile[t], tile[t + 1]);
}

int main() {
  vector<float> in(n + 1), got(n), reference(n);
  for (int i = 0; i <= n; ++i) in[i] = rand() % 23;
  for (int i = 0; i < n; ++i) reference[i] = (in[i] + in[i + 1]) / 2;
  float *d_in, *d_out;
  CHECK(cudaMalloc(&d_in, 4 * n + 4));
  CHECK(cudaMalloc(&d_out, 4 * n));
  cudaMemcpy(d_in, in.data(), 4 * n + 4, cudaMemcpyHostToDevice);
  smooth<<<(n + BLOCK - 1) / BLOCK, BLOCK>>>(d_in, d_out, n);
  cudaMemcpy(got.data(), d_out, 4 * n, cudaMemcpyDeviceToHost);
  puts(got == reference ? "ok" : "not ok");
}
)";

class NewTask : public testing::Test {
 protected:
  static test::Ran run(std::vector<std::string> words) {
    words.insert(words.begin(), test::program());
    return test::run_command({words});
  }

  NewTask() {
    write_file(at("common.h"),
               "#ifndef COMMON_H\n#define COMMON_H\n#include <iostream>\n#ifndef BLOCK\n#define "
               "BLOCK 64\n#endif\ninline void say() { std::cout << 1; }\n#endif\n");
  }

  [[nodiscard]] std::string at(const char* name) const { return folder.path() / name; }

  [[nodiscard]] std::string all_text_in(const char* name) const {
    std::string all;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(at(name)))
      all += entry.is_regular_file() ? read_file(entry) : "";
    return all;
  }

  TemporaryFolder folder;
};

TEST_F(NewTask, ALabBecomesAnExerciseThatItsStudentPackJudgesAlike) {
  write_file(at("Lab 3.cu"), "\xEF\xBB\xBF" + replace_all(lab, "\n", "\r\n"));
  const test::Ran made = run({"new", at("pack"), "--task", at("Lab 3.cu")});
  ASSERT_EQ(made.status, 0) << made.errors;
  EXPECT_THAT(made.output, AllOf(HasSubstr("`out` equals the host's `reference`"),
                                 HasSubstr("Hidden:     n=3\n")));
  EXPECT_THAT(read_file(at("pack/kernels/lab-3/exercise.cu")),
              AllOf(HasSubstr("#define BLOCK 64"), Not(HasSubstr("is the mean")),
                    Not(HasSubstr("PADDING")), Not(HasSubstr("CHECK"))));
  EXPECT_EQ(run({"new", at("pack"), "--task", at("Lab 3.cu")}).status, 2);

  ASSERT_EQ(run({"exercise", "lab-3", "--pack", at("pack"), "--student-pack", at("students"),
                 "--folder", at("plain")})
                .status,
            0);
  EXPECT_THAT(all_text_in("students"),
              AllOf(Not(HasSubstr("secret_mean")), Not(HasSubstr("hidden")),
                    HasSubstr("Leave BLOCK unchanged")));
  EXPECT_THAT(all_text_in("plain"),
              AllOf(HasSubstr("static_assert(BLOCK == 64"), HasSubstr("-DTEST_n=")));
  const test::Ran verified = run({"verify", at("students")});
  EXPECT_EQ(verified.status, 0) << verified.output;
  EXPECT_THAT(verified.output,
              HasSubstr("depends on `BLOCK`, so an answer that changes it is refused"));

  const std::string solution = read_file(at("pack/kernels/lab-3/solution.cu"));
  write_file(at("class/a.cu"), replace_all(replace_all(solution, "out", "result"),
                                           "#define BLOCK 64", "constexpr int BLOCK = 64;"));
  write_file(at("class/b.cu"), replace_all(solution, "BLOCK 64", "BLOCK 32"));
  write_file(at("class/c.cu"), replace_all(solution, "a + b", "a - b"));
  write_file(at("class/d.cu"), replace_all(solution, "tile[t + 1]", "tile[t + 1] + in[i] - in[i]"));
  write_file(at("class/e.cu"), replace_all(solution, "tile[t], tile[t + 1]", "in[i], in[i + 1]"));
  write_file(at("class/f.cu"), replace_all(replace_all(solution, "T* out", "T*"), "out[i] =", ""));
  for (const char* pack : {"pack", "students"}) {
    const auto results =
        run({"grade", "lab-3", at("class"), "--pack", at(pack), "--json"}).report()["results"];
    ASSERT_EQ(results.size(), 6);
    EXPECT_TRUE(results[0]["passed"]) << results[0];
    EXPECT_THAT(results[1]["reason"], HasSubstr("depends on `BLOCK`"));
    EXPECT_THAT(results[2]["reason"], HasSubstr("`out` differs from `reference`"));
    EXPECT_THAT(results[3]["reason"], HasSubstr("loads from global memory, and the budget is"));
    EXPECT_THAT(results[4]["reason"], HasSubstr("The task is to use it"));
    EXPECT_EQ(results[5]["score"], 0);
  }
  const auto reason_with = [&](const char* seed) {
    return run({"grade", "lab-3", at("class/c.cu"), "--pack", at("pack"), "--seed", seed}).output;
  };
  EXPECT_NE(reason_with("1"), reason_with("2"));
  EXPECT_EQ(run({"export", "lab-3", "--pack", at("students"), "--solutions", "-o", at("page.html")})
                .status,
            0);
}

TEST_F(NewTask, ALabThatIsWrongOrCannotTellIsRefused) {
  const std::string small = replace_all(lab, "1 << 22", "100");
  for (const auto& [old, with, cause] : {std::tuple("__syncthreads();", "", "it has an error"),
                                         {"a + b", "a - b", "--expect out=reference"},
                                         {"reference[i] =", "", "an empty kernel passes"},
                                         {"int main", "int other", "needs a `main`"}}) {
    write_file(at("lab.cu"), replace_all(small, old, with));
    const test::Ran ran = run({"new", at("pack"), "--task", at("lab.cu")});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.errors, HasSubstr(cause));
    EXPECT_FALSE(std::filesystem::exists(at("pack")));
  }
}

TEST_F(NewTask, AStudentPackOfALessonKeepsItsStepsAndItsBudget) {
  ASSERT_EQ(run({"exercise", "task-dot", "--student-pack", at("students")}).status, 0);
  const std::string lesson = read_file(at("students/lessons/task-dot/lesson.md"));
  EXPECT_THAT(lesson, AllOf(HasSubstr("### Hint"), Not(HasSubstr("no special case")),
                            Not(HasSubstr("13001"))));
  EXPECT_EQ(run({"verify", at("students")}).status, 0);
  write_file(at("twice.cu"), replace_all(read_file(share_folder() / "kernels/task-dot/solution.cu"),
                                         "a[i] * b[i];", "a[i] * b[i] + a[i] - a[i];"));
  EXPECT_THAT(run({"grade", "task-dot", at("twice.cu"), "--pack", at("students")}).output,
              HasSubstr("and the budget is 1,126. Line 8 needs the most."));
}

}  // namespace
}  // namespace smemlab
