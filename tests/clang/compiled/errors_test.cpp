#include <gmock/gmock.h>

#include "ptx/link.h"
#include "tests/clang/compiled/compilers.h"
#include "tests/clang/compiled/node_clang.h"

namespace smemlab::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// 0 if the code compiles.
std::uint32_t first_error_line(Compiler compiler, const std::string& text) {
  try {
    run_with(compiler, compute_request(text));
    return 0;
  } catch (const model::CompileError& error) {
    return error.errors().at(0).line;
  }
}

model::CompileError error_in(const clang::DeviceCode& code) {
  try {
    clang::compile(code, node_clang);
  } catch (const model::CompileError& error) {
    return error;
  }
  throw Error("it compiles");
}

TEST(Errors, AreAtNvidiasLines) {
  for (const char* body : {"__shared__ int sum = 0;",
                           "__shared__ int tile[t];",
                           "__shared__ int tile[blockDim.x];",
                           "int own[t];",
                           "__shared__ int none[0];",
                           "extern __shared__ int pool[];\npool[t] = missing;",
                           "__syncthread();",
                           "out[t] = threadIdx.w;",
                           "threadIdx.x = 1;",
                           "in[t] = 1;",
                           "atomicAdd(out[t], 1);",
                           "atomicAdd(out, 1);",
                           "atomicMax((float*)results, 1.0f);",
                           "out[t] = __shfl_down(t, 1);",
                           "out[t] = __reduce_add_sync(~0u, t);",
                           "int* cells = reals;",
                           "out[t] = in[reals[t]];",
                           "return 1;",
                           "out[t] = min(t, 1.5f);",
                           "out[t] = sqrt(t);",
                           "out[t] = fmax(reals[t], 0.0);",
                           "out[t] = std::max(t, 1);",
                           "out[t] = std::numeric_limits<int>::max();",
                           "out[t] = half;\n",
                           "if (in > 0.5) out[t] = 1;",
                           "out[t] = y0;"}) {
    SCOPED_TRACE(body);
    const std::string text = compute_kernel(body);
    EXPECT_EQ(first_error_line(Compiler::nvidia, text), first_error_line(Compiler::clang, text));
  }
}

TEST(Errors, NameTheUsersFilesAndNothingOfOurs) {
  const model::CompileError error = error_in(
      {.file = "lab/main.cu",
       .texts = {{"lab/main.cu",
                  "#include \"add.h\"\nint host() { return 1; }\n"
                  "__global__ void k(int* p) {\n  extern __shared__ int s[]; *p = host();\n}\n"},
                 {"lab/add.h", "\n__device__ void add(int n) { atomicAdd(n, 1); }\n"}}});
  ASSERT_EQ(error.errors().size(), 2);
  EXPECT_EQ(error.errors()[0].file, "lab/add.h");
  EXPECT_EQ(error.errors()[0].line, 2);
  EXPECT_EQ(error.errors()[1].file, "lab/main.cu");
  EXPECT_EQ(error.errors()[1].line, 4);
  EXPECT_THAT(error.what(), testing::StartsWith("lab/add.h:2:30: error: no matching function"));
  EXPECT_THAT(error.what(), HasSubstr("extern __shared__ int s[]; *p = host();"));
  EXPECT_THAT(error.what(), Not(testing::ContainsRegex("smemlab|SMEMLAB")));
}

TEST(Errors, InATemplateAreFoundThroughItsInstances) {
  clang::DeviceCode code{
      .file = "k.cu",
      .texts = {{"k.cu", "template <class T>\nstatic __global__ void flip(T* p) {\n*p %= N;\n}"}},
      .defines = {"N=2", "N=B", "B=3"},
      .instances = {"flip<int>"}};
  EXPECT_NE(ptx::parse(clang::compile(code, node_clang)).function("_Z4flipIiEvPT_"), nullptr);
  code.instances.emplace_back("flip<float>");
  EXPECT_EQ(error_in(code).errors().at(0).line, 3);
}

TEST(Errors, DoNotIncludeWhatNvccAccepts) {
  EXPECT_EQ(first_error_line(Compiler::clang,
                             "__constant__ float least = -INFINITY;\n" +
                                 compute_kernel("register int own = pow(2, t % 8);\n__device__ "
                                                "__shared__ int all[64];\nall[t] = own;")),
            0);
}

TEST(Refusals, NameWhatIsLackingAndItsLine) {
  for (const auto& [text, what] : std::vector<std::pair<std::string, std::string>>{
           {"#include <mma.h>", "`<mma.h>`"},
           {"struct __attribute__((packed)) P { char c; int i; }; __global__ void k(P* p) { p->i = "
            "1; }",
            "a member of a packed structure"},
           {"#include <vector>", "`<vector>`"},
           {"using namespace nvcuda::wmma;", "`nvcuda`"},
           {"__device__ __half h;", "`__half`"},
           {"__device__ float f(float x) { return lgammaf(x); }", "`lgammaf`"},
           {"__device__ int f(int x) { return std::move(x); }", "`std::move`"},
           {"__global__ void k() {} void f() { k<<<1, 1>>>(); }", "a launch"},
           {"__global__ void k(__int128* p) { *p *= 3; }", "a value of the type `i128`"},
           {"__global__ void k(int* p) { __atomic_fetch_add(p, 1, 0); }",
            "the instruction `atomicrmw`"},
           {"__global__ void k(int* p) { *p = __builtin_bswap32(*p); }",
            "the intrinsic `llvm.bswap.i32`"},
           {"__global__ void k() { asm(\"add ((\"); }",
            "this `asm`, whose PTX smemlab can't read,"}}) {
    EXPECT_THAT(
        [&] { clang::compile({.file = "k.cu", .texts = {{"k.cu", "\n" + text}}}, node_clang); },
        testing::ThrowsMessage<clang::Unsupported>(
            testing::StrEq("line 2: " + what + " can't be compiled in a browser")));
  }
}

TEST(Refusals, AFrontEndThatFailsIsNoErrorOfTheUsers) {
  const auto crash = [](const clang::Invocation&) {
    return clang::Answer{.messages = "out of memory"};
  };
  EXPECT_THROW(clang::compile({.file = "k.cu", .texts = {{"k.cu", ""}}}, crash), NotDone);
}

}  // namespace
}  // namespace smemlab::test
