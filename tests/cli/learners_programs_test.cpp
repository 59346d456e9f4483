#include "support/files.h"
#include "tests/cli/command_line.h"
#include "tests/common/variable.h"

namespace smemlab {
namespace {

using testing::HasSubstr;

class LearnersPrograms : public testing::Test {
 protected:
  void write(const std::string& name, const std::string& text) const {
    write_file(folder_.path() / name, text);
  }

  [[nodiscard]] test::Ran check(std::vector<std::string> words) const {
    words.insert(words.begin(), {test::program(), "check", "--no-search"});
    return test::run_command({.arguments = std::move(words), .folder = folder_.path()});
  }

 private:
  TemporaryFolder folder_;
};

TEST_F(LearnersPrograms, TakeAPastedCompileLine) {
  write("race.CU", R"(%%writefile race.cu
#include <cstdio>
#include <omp.h>
__global__ void k(int* p) {
#ifdef __CUDA_ARCH__
  *p = __CUDA_ARCH__;
#endif
}
int main() {
  int *p, got;
  cudaStream_t other;
  cudaMalloc(&p, 4);
  cudaStreamCreate(&other);
  k<<<1, 1>>>(p);
  cudaMemcpyAsync(&got, p, 4, cudaMemcpyDeviceToHost, other);
  cudaDeviceSynchronize();
  std::printf("%d %ld %d\n", got, __cplusplus, omp_get_max_threads() > 0);
})");
  const test::Ran ran = check({"nvcc",
                               "-gencode",
                               "arch=compute_86,code=sm_86",
                               "-gencode=arch=compute_80,code=[sm_80,compute_80]",
                               "-std=c++20",
                               "-O3",
                               "-lineinfo",
                               "--use_fast_math",
                               "-Xcompiler",
                               "-Wall,-fopenmp",
                               "-rdc=true",
                               "race.CU",
                               "-o",
                               "race",
                               "-lm",
                               "-lcudart",
                               "-L",
                               "/nowhere",
                               "--default-stream",
                               "per-thread"});
  EXPECT_THAT(ran.output, testing::StartsWith("800 202002 1\n")) << ran.errors;
  // Only the legacy stream would have put the copy after the launch.
  EXPECT_THAT(ran.output, HasSubstr("[race]"));
  EXPECT_THAT(check({"race.CU", "-std=c++17;id"}).errors, HasSubstr("-std takes one of"));
  EXPECT_THAT(check({"race.CU", "-Xcompiler"}).errors, HasSubstr("needs a value"));
}

TEST_F(LearnersPrograms, APyTorchExtensionRunsWithTheLaunchThatIsSuggested) {
  write("turn.cu", R"(#include <torch/extension.h>
constexpr int TILE = 8;
template <typename scalar_t>
__global__ void turn(const scalar_t* __restrict__ in, scalar_t* out, int64_t n) {
  __shared__ scalar_t tile[TILE][TILE];
  tile[threadIdx.y][threadIdx.x] = in[threadIdx.y * n + threadIdx.x];
  out[threadIdx.y * n + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}
torch::Tensor forward(torch::Tensor in) { return in; }
PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &forward); }
)");
  const std::string launch = "turn<float><<<dim3(1, 1), dim3(8, 8)>>>(float[8][8], float[8][8], 8)";
  const test::Ran without = check({"turn.cu"});
  EXPECT_EQ(without.status, 2);
  EXPECT_THAT(without.errors, HasSubstr("--launch '" + launch + "'"));
  const test::Ran ran = check({"turn.cu", "--launch", launch, "--json"});
  ASSERT_EQ(ran.status, 1) << ran.errors;
  EXPECT_EQ(ran.report()["findings"][0]["kind"], "race");
  EXPECT_EQ(ran.report()["findings"][0]["locations"][0]["line"], 6);
}

TEST_F(LearnersPrograms, LaunchesShareNamedBuffersAndFillThemAsTold) {
  write("solve.cu", R"(#define N 4
__global__ void add(const float (*a)[2], const int* b, float* sum) { sum[threadIdx.x] += a[threadIdx.x / 2][threadIdx.x % 2] + b[threadIdx.x]; }
extern "C" void solve(const float* in, float* out) { cudaMemcpy(out, in, N * 4, cudaMemcpyDeviceToDevice); }
int main() { return 7; }
)");
  write("my data.npy",
        std::string("\x93NUMPY\1\0\x3A\0", 10) +
            "{'descr': '|u1', 'fortran_order': False, 'shape': (4,), }\n\12\24\36\50");
  const std::string add =
      "add<<<1, N>>>(float[2][2]=ramp, int[N]=my data.npy, total:float[N]=zero)";
  const test::Ran ran = check({"solve.cu", "--launch", add, "--launch", add, "--launch",
                               "solve(total, float[N]=unwritten)"});
  EXPECT_EQ(ran.status, 0) << ran.errors;
  EXPECT_THAT(ran.output, testing::StartsWith("total = 20 42 64 86\nout = 20 42 64 86\n"));
  EXPECT_THAT(check({"solve.cu", "--launch", "add<<<1, 4>>>"}).errors,
              HasSubstr("a launch is a call such as"));
  EXPECT_THAT(check({"solve.cu", "--launch", "solve(float[4]=ones, 0)"}).errors,
              HasSubstr("not `ones`"));
}

TEST_F(LearnersPrograms, ANumPyFileMustFitItsBuffersTypeAndShape) {
  write("none.cu", "__global__ void none(void*) {}\n");
  const std::string start = std::string("\x93NUMPY\1\0\x3C\0", 10);
  write("wide.npy",
        start + "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 3), }\n\1\2\3\4\5\310");
  const auto given = [&](const std::string& buffer) {
    return check({"none.cu", "--launch", "none<<<1, 1>>>(" + buffer + "=wide.npy)"});
  };
  EXPECT_EQ(given("uchar3[1][2]").status, 0);
  EXPECT_THAT(given("float[3][2]").errors, HasSubstr("has the shape (2, 3), and the buffer"));
  EXPECT_THAT(given("signed char[6]").errors, HasSubstr("element 5 of wide.npy is 200"));
}

TEST_F(LearnersPrograms, AreBuiltWithTheCompilersVariables) {
  write("print.cu",
        "#include <cstdio>\n#include <size.h>\nint main() { std::printf(\"%d %d\\n\", SIZE, MORE); "
        "}\n");
  const test::Variable path("CPATH", "headers");
  const test::Variable flags("NVCC_APPEND_FLAGS", "-lineinfo '-DMORE=3 + 4'");
  for (const std::string size : {"1", "2"}) {
    write("headers/size.h", "#define SIZE " + size + "\n");
    EXPECT_THAT(check({"print.cu"}).output, testing::StartsWith(size + " 7\n"));
  }
}

TEST_F(LearnersPrograms, GetALibrarysHandleButNothingElseThatSmemlabLacks) {
  write("sparse.cu", R"(#include <cstdio>
extern "C" int cusparseCreate(void**);
extern "C" int cusparseCreateMatDescr(void**);
int main() {
  void *handle = nullptr, *description = nullptr;
  const int status = cusparseCreate(&handle);
  std::printf("%d %d\n", status, handle != nullptr);
  return cusparseCreateMatDescr(&description);
})");
  const test::Ran ran = check({"sparse.cu"});
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.output, testing::StartsWith("0 1\n"));
  EXPECT_THAT(ran.output + ran.errors,
              HasSubstr("does not support this part of cuSPARSE (`cusparseCreateMatDescr`)"));
}

TEST_F(LearnersPrograms, AnAsynchronousCopyIsFollowedBackToItsInput) {
  const test::Ran ran =
      test::run_command({{test::program(), "why", "async-copy", "tile[0][3]", "--engine", "sim"}});
  EXPECT_THAT(ran.output, testing::HasSubstr("in[3] = 103")) << ran.errors;
  const test::Ran unwaited =
      test::run_command({{test::program(), "why", test::data("cases/barrier-instead-of-wait.cu"),
                          "out[0]", "-arch=sm_80", "--engine", "sim"}});
  EXPECT_THAT(unwaited.output, testing::HasSubstr("read at line")) << unwaited.errors;
}

TEST_F(LearnersPrograms, AreNotBlamedForALibrarysOwnRaces) {
  const test::Ran ran =
      test::run_command({{test::program(), "check", test::data("runtime/programs/sort.cu")}});
  EXPECT_EQ(ran.status, 0) << ran.output;
  EXPECT_THAT(ran.output, testing::AllOf(testing::StartsWith("1\n"),
                                         testing::HasSubstr("CUDA's own libraries")));
}

TEST_F(LearnersPrograms, AreToldWhyAGpuIsNotUsed) {
  const test::Ran ran =
      test::run_command({{"/usr/bin/env", "STAND_IN_CAPABILITY=61",
                          "LD_LIBRARY_PATH=" + (install_prefix() / "test-driver").string(),
                          test::program(), "check", test::data("cases/index-minus-one.cu")}});
  EXPECT_THAT(ran.errors, testing::HasSubstr("the GPU is not used: stand-in is sm_61"));
}

TEST_F(LearnersPrograms, AreToldWhatTheyLack) {
  write("fft.cu", "#include <nvml.h>\nint main() {}\n");
  EXPECT_THAT(check({"fft.cu"}).errors, HasSubstr("add the package cuda-nvml-dev"));
  write("new.cu",
        "int main() {\n  cudaDeviceProp gpu;\n  cudaGetDeviceProperties(&gpu, 0);\n  return "
        "gpu.major < 8;\n}\n");
  EXPECT_THAT(check({"new.cu"}).output, HasSubstr("add -arch=sm_80"));
  EXPECT_EQ(check({"new.cu", "-arch", "sm_80"}).status, 0);
}

}  // namespace
}  // namespace smemlab
