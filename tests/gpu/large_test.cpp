#include <gmock/gmock.h>

#include <cstring>

#include "gpu/gpu.h"
#include "runner/child.h"
#include "tests/common/paths.h"

namespace smemlab::gpu {
namespace {

using device::Seconds;

model::Request large(std::vector<std::string> arguments, double seconds) {
  return {.sources = {.files = {test::data("gpu/large.cu")}, .architecture = 80},
          .arguments = std::move(arguments),
          .settings = {.engine = model::Engine::gpu, .timeout = Seconds(seconds)},
          .detail = {.detailed = false}};
}

template <typename Value>
std::vector<std::uint8_t> bytes_of(Value value) {
  std::vector<std::uint8_t> bytes(sizeof value);
  std::memcpy(bytes.data(), &value, sizeof value);
  return bytes;
}

TEST(SilentProbes, RunEachBlockOnceWhateverTheAllowance) {
  const model::Request request = large({}, 60);
  const auto image = std::make_shared<const ptx::Image>(runtime::link_units(
      runner::make_setup(runner::build(request, {}), request, model::Engine::probes_on_sim)));
  const auto device = with_probes(sim::make_simulator({.detail = request.detail}),
                                  {.detail = request.detail, .threads = 1});
  device->load(image);
  device->write(device->symbol("step")->address, bytes_of(3));
  constexpr unsigned blocks = 300;
  constexpr std::size_t count = std::size_t{blocks} * 64;
  const device::Address data = device->allocate(count * sizeof(int));
  const auto& kernels = image->program.kernels;
  const auto kernel = static_cast<model::Id>(
      std::ranges::find(kernels, "rotate", &model::Kernel::name) - kernels.begin());
  unsigned launches = 0;
  for (const device::Allowance allowance : {device::Allowance{.sample = Seconds(1e-6)},
                                            {},
                                            {.sample = Seconds(0.02)},
                                            {Seconds(1e3), Seconds(1e3)}}) {
    const int turns = static_cast<int>(20 + ++launches);
    model::Unobserved nobody;
    ASSERT_FALSE(device->launch(
        {.launch = {.index = launches, .kernel = kernel, .grid = {blocks}, .block = {64}},
         .arguments = {bytes_of(data), bytes_of(turns), bytes_of(false)},
         .allowance = allowance},
        nobody));
    if (allowance.sample != Seconds(0.02)) {
      EXPECT_EQ(device->last_checking().is_whole, allowance.whole > Seconds());
    }
    std::vector<int> got(count);
    device->read(data, {reinterpret_cast<std::uint8_t*>(got.data()), count * sizeof(int)});
    EXPECT_EQ(std::ranges::count(got, 3 * turns), count);
    std::vector<std::uint8_t> run(sizeof blocks);
    device->read(device->symbol("blocks_run")->address, run);
    EXPECT_EQ(run, bytes_of(launches * blocks));
  }
}

class LargeOnAGpu : public testing::Test {
 protected:
  void SetUp() override {
    if (runner::resolve({}) != model::Engine::gpu) GTEST_SKIP() << "needs a GPU";
  }
};

TEST_F(LargeOnAGpu, EndsWithItsRealOutputAndNoFalseFinding) {
  for (const std::vector<std::string>& arguments :
       {std::vector<std::string>{"plain", "100000", "2000"},
        {"again", "100000", "500"},
        {"copy", "100000", "2000"},
        {"alias", "30000", "1000"},
        {"meet", "200", "200000"},
        {"plain", "8", "1000000"}}) {
    const model::Trace trace = runner::run(large(arguments, 4));
    EXPECT_EQ(trace.outcome.standard_output, "right\n") << arguments[0] << arguments[1];
    EXPECT_TRUE(trace.passed() && trace.findings.empty()) << arguments[0] << arguments[1];
    EXPECT_THAT(trace.unchecked(), testing::Contains(testing::HasSubstr("ran without checks")))
        << arguments[0] << arguments[1];
  }
}

TEST_F(LargeOnAGpu, ARaceInTheLastBlockIsFound) {
  EXPECT_TRUE(runner::run(large({"race", "100000", "2000"}, 4)).has(model::FindingKind::race));
}

TEST_F(LargeOnAGpu, BlocksThatWaitForEachOtherAreCheckedWhole) {
  const model::Trace trace = runner::run(large({"meet", "600", "2"}, 20));
  EXPECT_TRUE(trace.passed() && trace.findings.empty());
  EXPECT_EQ(trace.coverage.blocks_checked, trace.coverage.blocks);
}

}  // namespace
}  // namespace smemlab::gpu
