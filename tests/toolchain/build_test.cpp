#include "toolchain/build.h"

#include <gmock/gmock.h>

#include "runner/local_runs.h"
#include "support/files.h"
#include "tests/common/variable.h"
#include "tests/runner/requests.h"
#include "toolchain/source_tree.h"

namespace smemlab {
namespace {

namespace fs = std::filesystem;
using model::CompileError;
using testing::HasSubstr;

/// Runs, and tells whether a compiler had to.
std::pair<model::Trace, bool> run_watched(const model::Request& request) {
  bool compiled = false;
  model::Trace run = runner::run(request, {.report = [&](const Progress& progress) {
                                   compiled |= progress.activity.starts_with("compiling");
                                 }});
  return {std::move(run), compiled};
}

model::CompileError failure_of(const model::Request& request) {
  try {
    runner::LocalRuns().prepare(request, {});
  } catch (const model::CompileError& failure) {
    return failure;
  }
  throw std::logic_error("it compiled");
}

/// Two CUDA files of one name, a C++ file and a C file, saved in every way that people do.
model::Request write_homework(const fs::path& top) {
  const std::string name = "it's \"é\", $(touch x) `y`.cu";
  write_file(top / "sh ared é.h",
             "\xEF\xBB\xBF// caf\xE9\r\n__device__ int twice(int);\r\n"
             "extern __device__ int base;\r\n");
  write_file(top / "-I folder" / "racy.h",
             "inline __device__ int racy() { __shared__ int s; return s = threadIdx.x; }\n");
  write_file(
      top / "one" / name,
      "\xEF\xBB\xBF#include \"../sh ared é.h\"\r\n#include <racy.h>\r\n#include <cstdio>\r\n"
      "static __global__ void k() { racy(); if (!threadIdx.x) printf(\"%d \", twice(base)); }"
      "\r\nvoid other(); int from_cpp();\r\n"
      "int main() { k<<<1, 2>>>(); other(); cudaDeviceSynchronize();\r\n"
      "  printf(\"%d %s %s\", from_cpp(), TEXT, __FILE__); }  // \xE9\r\n");
  write_file(top / "two" / name,
             "#include <cstdio>\n__device__ int base = 21;\n"
             "__device__ int twice(int x) { return 2 * x; }\n"
             "static __global__ void k() { printf(\"other \"); }\n"
             "void other() { k<<<1, 1>>>(); }\n");
  write_file(top / "host.cpp", "extern \"C\" int from_c();\nint from_cpp() { return from_c(); }\n");
  write_file(top / "old.c", "int from_c(void) { int class = 7; return class; }\n");
  model::Request request = test::simulate(top / "one" / name);
  request.sources.files.insert(request.sources.files.end(),
                               {top / "host.cpp", top / "two" / name, top / "old.c"});
  request.sources.include_folders = {top / "-I folder"};
  request.sources.defines = {"TEXT=\"a, 'b' $(c) `d` \\\\\""};
  return request;
}

TEST(Build, TakesAnyNamesAndShowsThemAgainFromWhereverTheFilesLie) {
  const TemporaryFolder home;
  for (const std::string folder : {"a b,$(c)", "moved é"}) {
    const model::Request request = write_homework(home.path() / folder);
    const auto [run, compiled] = run_watched(request);
    EXPECT_EQ(run.outcome.standard_output,
              "42 other 7 a, 'b' $(c) `d` \\ " + request.sources.files[0].string());
    const model::Location race = run.findings.at(0).locations.at(0);
    EXPECT_EQ(run.program.files.at(race.file).path, home.path() / folder / "-I folder/racy.h");
    EXPECT_FALSE(compiled && folder.starts_with("moved"));
  }
}

TEST(SourceTree, ItsFingerprintFollowsAllThatTheCompilerReads) {
  const TemporaryFolder home;
  model::Sources sources = write_homework(home.path()).sources;
  std::set<std::string> seen;
  const auto is_new = [&] {
    return seen.insert(toolchain::SourceTree(sources).fingerprint()).second;
  };
  EXPECT_TRUE(is_new());
  write_file(home.path() / "unrelated.h", "");
  EXPECT_FALSE(is_new());
  write_file(home.path() / "-I folder/racy.h", "  #  include \"deeper.h\"\n");
  EXPECT_TRUE(is_new());
  write_file(home.path() / "-I folder/deeper.h", "#include \"racy.h\"\n");
  EXPECT_TRUE(is_new());
  write_file(home.path() / "-I folder/deeper.h", "#include \"racy.h\"\r\n");
  EXPECT_FALSE(is_new());
  write_file(home.path() / "one/deeper.h", "");
  EXPECT_TRUE(is_new()) << "a header that may hide another";
  sources.defines.emplace_back("N=1");
  EXPECT_TRUE(is_new());
  sources.edits[home.path() / "old.c"] = "#include CHOSEN_BY_A_MACRO\n";
  EXPECT_TRUE(is_new());
  EXPECT_TRUE(is_new()) << "a header that can't be known";
}

TEST(Build, RefusesWhatIsNoSourceBeforeItCompiles) {
  const TemporaryFolder home;
  write_file(home.path() / "wide.cu", std::string("i\0n\0", 4));
  write_file(home.path() / "kernel.cuh", "");
  for (const auto& [name, words] : std::map<std::string, std::string>{
           {"missing.cu", "No such file"}, {"wide.cu", "UTF-8"}, {"kernel.cuh", "not a .cu"}}) {
    const auto build = [&] { runner::LocalRuns().prepare(test::simulate(home.path() / name), {}); };
    EXPECT_THAT(build, testing::ThrowsMessage<Error>(AllOf(HasSubstr(name), HasSubstr(words))));
  }
}

TEST(Build, WhatIsPrebuiltRunsWithoutAToolkit) {
  model::Request request = test::simulate("prebuilt.cu");
  request.sources.edits["prebuilt.cu"] = "int main() { return 9; }";
  runner::LocalRuns(runner::LocalRuns::Keep::in_installation).prepare(request, {});
  const test::Variable no_toolkit("SMEMLAB_NVCC", "/no/such/nvcc");
  EXPECT_EQ(runner::run(request).outcome.exit_code, 9);
  fs::remove_all(share_folder() / "prebuilt" / toolchain::build_program(request.sources).entry.key);
  EXPECT_THROW(runner::run(request), Error);
}

model::CompileError failure_of_text(const std::string& text) {
  model::Request request = test::simulate("my work/a (1).cu");
  request.sources.edits[request.sources.files[0]] = text;
  return failure_of(request);
}

TEST(Build, PlacesErrorsAtTheUsersLines) {
  const model::CompileError failure = failure_of_text("\n__global__ void k() { nothing = 1; }\n");
  EXPECT_THAT(failure.what(), HasSubstr("my work/a (1).cu(2): error"));
  ASSERT_EQ(failure.errors().size(), 1U);
  EXPECT_EQ(failure.errors()[0].file, "my work/a (1).cu");
  EXPECT_EQ(failure.errors()[0].line, 2U);
  EXPECT_EQ(failure.errors()[0].message, "identifier \"nothing\" is undefined");
}

TEST(Build, NamesWhatIsMissing) {
  const std::string unlinked =
      failure_of_text(
          "void elsewhere(int);\nvoid f(cudaGraph_t* g) {\n  cudaGraphCreate(g, 0);\n"
          "  cudaDestroyTextureObject(0);\n  elsewhere(1);\n}\n")
          .what();
  EXPECT_THAT(unlinked, HasSubstr("no `main` function"));
  EXPECT_THAT(unlinked, testing::Not(HasSubstr("graph"))) << "it is refused only when reached";
  EXPECT_THAT(unlinked, HasSubstr("a (1).cu:5: `elsewhere(int)` is used but not defined"));
}

/// A host program that was built with one kernel, and is to run `kernel` instead.
model::Request with_kernel(const std::string& kernel) {
  model::Request request = test::simulate("main.cu");
  request.sources.pre_includes = {"kernel.cu"};
  request.sources.edits = {
      {"kernel.cu",
       "__constant__ int step;\ntemplate <class T, int N> __global__ void k(T* p) { *p = 0; }"},
      {"main.cu",
       "#include <cstdio>\nint main() { int one = 1, *p; cudaMallocManaged(&p, 4);\n"
       "cudaMemcpyToSymbol(step, &one, 4); k<int, 5><<<1, 2>>>(p); cudaDeviceSynchronize();\n"
       "printf(\"%d\", *p); }"}};
  request.device_code = {.files = {"kernel.cu"},
                         .defines = {"SCALE=10"},
                         .edits = {{"kernel.cu", "__constant__ int step;\n" + kernel}}};
  request.may_rebuild_host = false;
  return request;
}

TEST(DeviceCode, ReplacesTheKernelsUnderTheSameHostProgram) {
  const model::Request request = with_kernel(
      "#include <cstdint>\n#include <cstdio>\n#include <cmath>\n#include <cassert>\n"
      "template <class T, int N> __global__ void k(T* p) { __shared__ std::uint8_t s;\n"
      "assert(p != NULL); s = threadIdx.x; *p = SCALE * N + step + std::sqrt(4.0f); }");
  const model::Trace run = runner::run(request);
  EXPECT_EQ(run.outcome.standard_output, "53");
  const model::Location race = run.findings.at(0).locations.at(0);
  EXPECT_EQ(run.program.files.at(race.file).text, request.device_code->edits.at("kernel.cu"));
  EXPECT_EQ(race.line, 7U);
  EXPECT_FALSE(run_watched(request).second);
}

TEST(HostCode, HasANestOptimisedUnlessALambdaCannotHoldIt) {
  const TemporaryFolder folder;
  const model::Request request = test::simulate(folder.path() / "main.cu");
  for (const std::string size : {"2", "count + 1"}) {
    write_file(request.sources.files[0], "#define SIZE " + size + R"(
#include <cstdio>
int main(int count, char**) {
  int cells[SIZE][SIZE];
  for (int i = 0; i < 2; ++i)
    for (int j = 0; j < 2; ++j) cells[i][j] = i + j;
  printf("%d", cells[1][1]);
})");
    EXPECT_EQ(runner::run(request).outcome.standard_output, "2");
    const std::string program =
        read_file(toolchain::build_program(request.sources, {}).entry.path("program"));
    const bool has_lambda_of_main = program.find("_ZZ4mainENKUl") != std::string::npos;
    EXPECT_EQ(has_lambda_of_main, size == "2");
  }
}

TEST(DeviceCode, MayUseTheRuntimesTypesAndKeepsItsArraysShapes) {
  const model::Trace run = runner::run(
      with_kernel("template <class T, int N> __global__ void k(T* p) { __shared__ short s[2][N];\n"
                  "s[threadIdx.x][0] = sizeof(cudaError_t); *p = s[threadIdx.x][0]; }"));
  EXPECT_EQ(run.outcome.standard_output, "4");
  EXPECT_THAT(run.program.types.at(run.program.arrays.at(0).type).name, HasSubstr("[2][5]"));
}

TEST(DeviceCode, SaysWhyItDoesNotCompileOrFit) {
  const auto error = [](const std::string& kernel) {
    return failure_of(with_kernel(kernel)).errors().at(0);
  };
  const std::string head = "template <class T, int N> __global__ void ";
  const model::Diagnostic typo = error(head + "k(T* p) {\n  oops; }");
  EXPECT_EQ(typo.file, "kernel.cu");
  EXPECT_EQ(typo.line, 3U);
  EXPECT_THAT(error(head + "k(T* p, int more) {}").message, HasSubstr("k<int, 5>(int*)"));
  EXPECT_THAT(error(head + "renamed(T* p) {}").message, HasSubstr("does not fit"));
  EXPECT_THAT(error("#include <vector>\n").message, HasSubstr("only device code"));
  EXPECT_THAT(error("int host() { return 1; }\n").message, HasSubstr("only device code"));
}

TEST(DeviceCode, IsBuiltByNvccWhereThereIsNoNvrtc) {
  const TemporaryFolder home;
  const toolchain::Toolkit whole = toolchain::find_toolkit();
  fs::create_directory(home.path() / "bin");
  fs::create_directory_symlink(whole.headers, home.path() / "include");
  fs::create_symlink(whole.ptxas, home.path() / "bin/ptxas");
  write_file(home.path() / "bin/nvcc", "#!/bin/sh\nexec '" + whole.nvcc.string() + "' \"$@\"\n");
  fs::permissions(home.path() / "bin/nvcc", fs::perms::owner_all);
  const test::Variable nvcc("SMEMLAB_NVCC", home.path() / "bin/nvcc");
  const test::Variable compiler("NVCC_CCBIN", whole.host_compiler);

  model::Request request =
      with_kernel("template <class T, int N> __global__ void k(T* p) { *p = SCALE + N; }");
  EXPECT_THROW(runner::LocalRuns().prepare(request, {}), toolchain::MissingTool);
  request.may_rebuild_host = true;
  EXPECT_EQ(runner::run(request).outcome.standard_output, "15");
}

TEST(DeviceCode, FallsBackToAWholeBuild) {
  model::Request request = with_kernel(
      "template <class T, int N> __global__ void k(T* p, int more = SCALE) { *p = more; }");
  request.may_rebuild_host = true;
  EXPECT_EQ(runner::run(request).outcome.standard_output, "10");
}

}  // namespace
}  // namespace smemlab
