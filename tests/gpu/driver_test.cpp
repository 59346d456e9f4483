// What reaches the driver, for GPUs that need not be here: see common/stand_in_driver.cpp.

#include <cuda.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <cstring>
#include <map>

#include "gpu/gpu.h"
#include "runner/runner.h"
#include "support/files.h"
#include "tests/common/paths.h"

namespace smemlab::gpu {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Each function's registers, from a cubin's attributes: a tag, a symbol's index and the count.
std::vector<std::uint32_t> register_counts(std::string_view cubin) {
  constexpr std::string_view tag{"\x04\x2F\x08\x00", 4};
  std::vector<std::uint32_t> counts;
  for (auto at = cubin.find(tag); at != std::string_view::npos; at = cubin.find(tag, at + 1)) {
    if (cubin.at(at + 6) != 0 || cubin.at(at + 7) != 0)
      continue;  // no index: the tag's bytes by chance
    std::memcpy(&counts.emplace_back(), &cubin.at(at + 8), sizeof counts.back());
  }
  return counts;
}

/// A byte of the ELF header's flags: the second from ABI version 8 on, and the first before.
int architecture_of(std::string_view cubin) {
  constexpr std::size_t abi_version = 8;
  constexpr std::size_t flags = 48;
  return cubin.at(cubin.at(abi_version) >= 8 ? flags + 1 : flags);
}

class StandIn : public testing::Test {
 protected:
  void SetUp() override {
    set("LD_LIBRARY_PATH", install_prefix() / "test-driver");
    set("STAND_IN_CODE", folder_.path() / "code");
  }

  void TearDown() override {
    for (const auto& [name, value] : before_) {
      value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
    }
  }

  /// For the checked program, until the test ends.
  void set(const std::string& name, const std::string& value) {
    const char* old = std::getenv(name.c_str());
    before_.emplace(name, old == nullptr ? std::nullopt : std::optional<std::string>(old));
    setenv(name.c_str(), value.c_str(), 1);
  }

  static model::Trace run(model::Mode mode = model::Mode::traced, double seconds = 60) {
    return runner::run({.sources = {.files = {test::data("gpu/everything.cu")}},
                        .settings = {.engine = model::Engine::gpu,
                                     .timeout = std::chrono::duration<double>(seconds)},
                        .mode = mode});
  }

  std::string code_for(int capability) {
    set("STAND_IN_CAPABILITY", std::to_string(capability));
    EXPECT_TRUE(run().passed());
    return read_file(folder_.path() / "code");
  }

 private:
  TemporaryFolder folder_;
  std::map<std::string, std::optional<std::string>> before_;
};

TEST_F(StandIn, ALaunchFromDeviceCodeStillAssembles) {
  const TemporaryFolder folder;
  write_file(folder.path() / "nested.cu",
             "__global__ void child() {}\n__global__ void parent() { child<<<1, 1>>>(); }\nint "
             "main() { parent<<<1, 1>>>(); }");
  set("STAND_IN_CODE", folder.path() / "code");
  std::ignore =
      runner::run({.sources = {.files = {folder.path() / "nested.cu"}, .flags = {"-rdc=true"}},
                   .settings = {.engine = model::Engine::gpu}});
  EXPECT_THAT(read_file(folder.path() / "code"), testing::StartsWith("\177ELF"));
}

class Architecture : public StandIn, public testing::WithParamInterface<int> {};

TEST_P(Architecture, GetsProbedCodeThatFitsTheLargestBlock) {
  const std::string cubin = code_for(GetParam());
  ASSERT_THAT(cubin, testing::StartsWith("\177ELF"));
  EXPECT_EQ(architecture_of(cubin), GetParam());
  EXPECT_NE(cubin.find("smemlab_config"), std::string::npos);
  EXPECT_THAT(register_counts(cubin),
              testing::AllOf(testing::Contains(testing::Gt(56U)), testing::Each(testing::Le(64U))));
}

INSTANTIATE_TEST_SUITE_P(Sm, Architecture, testing::Values(75, 86, 89, 90, 120),
                         testing::PrintToStringParamName());

TEST_F(StandIn, AGpuNewerThanTheToolkitGetsPtxWithTheProbesLimits) {
  const std::string ptx = code_for(990);
  EXPECT_THAT(ptx.substr(0, 40), testing::StartsWith(".version"));
  EXPECT_NE(ptx.find(".maxnreg 64"), std::string::npos);
  EXPECT_NE(ptx.find("mul.rn.f32"), std::string::npos);
  EXPECT_EQ(ptx.find("mul.f32"), std::string::npos);
}

TEST_F(StandIn, AnInterruptedLaunchIsTimedAsBusy) {
  const model::Trace timed = run(model::Mode::timed);
  ASSERT_FALSE(timed.timings.empty());
  EXPECT_EQ(timed.timings[0].kernel, "atomics");
  EXPECT_EQ(timed.timings[0].median_us, 125);
  EXPECT_TRUE(timed.timings[0].busy);
}

TEST_F(StandIn, TheDisplaysWatchdogIsNoFaultOfTheProgram) {
  set("STAND_IN_KERNEL_ERROR", std::to_string(CUDA_ERROR_LAUNCH_TIMEOUT));
  const model::Problem problem = run(model::Mode::plain).problems.at(0);
  EXPECT_EQ(problem.kind, model::Problem::Kind::not_done);
  EXPECT_THAT(problem.message, HasSubstr("drives a display"));
}

TEST_F(StandIn, WaitingForTheGpuCostsTheProgramNoneOfItsTime) {
  set("STAND_IN_CONTEXT_SECONDS", "3");
  EXPECT_TRUE(run(model::Mode::plain, 2.5).passed());
}

TEST_F(StandIn, AFullGpuIsNamed) {
  set("STAND_IN_CONTEXT_ERROR", std::to_string(CUDA_ERROR_OUT_OF_MEMORY));
  EXPECT_THAT([] { run(); }, ThrowsMessage<Error>(HasSubstr("stand-in is busy or full")));
}

TEST(UsableGpu, IsThereAndNewEnoughAndHasADriverForTheToolkit) {
  const DriverInfo driver{12020, {{"old", 61}, {"new", 86}}};
  const auto refusal = [&](int index, int toolkit, const std::string& words) {
    EXPECT_THAT([&] { usable_gpu(driver, index, toolkit); },
                ThrowsMessage<Error>(HasSubstr(words)));
  };
  EXPECT_EQ(usable_gpu(driver, 1, 12090).name, "new");
  refusal(0, 12090, "needs sm_75");
  refusal(2, 12090, "there is no GPU 2");
  refusal(1, 13000, "the NVIDIA driver is for CUDA 12");
}

}  // namespace
}  // namespace smemlab::gpu
