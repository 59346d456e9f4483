#include "toolchain/toolkit.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/files.h"
#include "tests/common/variable.h"

namespace smemlab::toolchain {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Lays out the files by which a toolkit is known, and gives its `nvcc`.
fs::path pretend_toolkit(const fs::path& top, const std::string& version) {
  write_file(top / "bin/nvcc", "");
  write_file(top / "bin/ptxas", "");
  write_file(top / "bin/x86_64-conda-linux-gnu-g++", "");
  write_file(top / "include/cuda_runtime_api.h", "#define CUDART_VERSION  " + version + "\n");
  return fs::canonical(top / "bin/nvcc");
}

TEST(Toolkit, NamesAWrongChoiceAndWhatAToolkitLacks) {
  const TemporaryFolder home;
  const test::Variable chosen("SMEMLAB_NVCC", home.path() / "bin/nvcc");
  EXPECT_THAT(find_toolkit, ThrowsMessage<MissingTool>(HasSubstr("SMEMLAB_NVCC is")));
  write_file(home.path() / "bin/nvcc", "");
  EXPECT_THAT(find_toolkit, ThrowsMessage<MissingTool>(HasSubstr("no cuda_runtime_api.h")));
  pretend_toolkit(home.path(), "11080");
  EXPECT_THAT(find_toolkit, ThrowsMessage<MissingTool>(HasSubstr("is CUDA 11.8")));
  pretend_toolkit(home.path(), "12000");
  EXPECT_EQ(find_toolkit().version, 12000);
}

TEST(Toolkit, IsFoundBehindAScriptThatStartsIt) {
  const TemporaryFolder home;
  const Toolkit real = find_toolkit();
  const fs::path script = home.path() / "nvcc";
  write_file(script, fmt::format("#!/bin/sh\nexec '{}' -ccbin '{}' \"$@\"\n", real.nvcc.string(),
                                 real.host_compiler.string()));
  fs::permissions(script, fs::perms::owner_all);
  const test::Variable chosen("SMEMLAB_NVCC", script);
  EXPECT_EQ(find_toolkit().ptxas, real.ptxas);
}

TEST(Toolkit, TakesTheHostCompilerBesideItUnlessAnotherIsNamed) {
  const TemporaryFolder home;
  const fs::path nvcc = pretend_toolkit(home.path(), "13000");
  const test::Variable chosen("SMEMLAB_NVCC", nvcc);
  const test::Variable path("PATH", home.path() / "other");
  const auto compiler = [](const std::string& name) {
    const test::Variable named("NVCC_CCBIN", name);
    return find_toolkit().host_compiler;
  };
  for (const char* name : {"g++", "g++-12"}) write_file(home.path() / "other" / name, "");
  EXPECT_EQ(compiler("").parent_path(), nvcc.parent_path());
  EXPECT_EQ(compiler("g++-12"), home.path() / "other/g++-12");
  EXPECT_EQ(compiler(home.path() / "other/g++-12"), home.path() / "other/g++-12");
  EXPECT_EQ(compiler(home.path() / "other"), home.path() / "other/g++");
  EXPECT_THAT([&] { compiler("g++-99"); }, ThrowsMessage<MissingTool>(HasSubstr("g++-99")));
}

}  // namespace
}  // namespace smemlab::toolchain
