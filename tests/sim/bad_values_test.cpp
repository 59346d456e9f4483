// A lane shuffles from one that has no thread, works on that value, and stores the result.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "sim/simulator.h"
#include "tests/sim/rig.h"

namespace smemlab::sim {
namespace {

struct BitStep {
  const char* ptx;  ///< from and to `%v`, with a constant
  std::uint32_t (*apply)(std::uint32_t value, std::uint32_t constant);
  bool shifts = false;
};

using Word = std::uint32_t;

/// All but the last three are followed bit for bit.
const std::array bit_steps{
    BitStep{"and.b32 %v, %v, {};", [](Word v, Word c) { return v & c; }},
    BitStep{"or.b32 %v, %v, {};", [](Word v, Word c) { return v | c; }},
    BitStep{"xor.b32 %v, %v, {};", [](Word v, Word c) { return v ^ c; }},
    BitStep{"shl.b32 %v, %v, {};", [](Word v, Word c) { return v << c; }, true},
    BitStep{"shr.u32 %v, %v, {};", [](Word v, Word c) { return v >> c; }, true},
    BitStep{"shr.s32 %v, %v, {};",
            [](Word v, Word c) { return static_cast<Word>(static_cast<int>(v) >> c); }, true},
    BitStep{"st.local.u32 [cell], %v; ld.local.u8 %v, [cell+1];",
            [](Word v, Word) { return (v >> 8) & 0xFF; }},
    BitStep{"st.local.u32 [cell], %v; st.local.u16 [cell+2], 0; ld.local.u32 %v, [cell];",
            [](Word v, Word) { return v & 0xFFFF; }},
    BitStep{"mov.b64 %w, {{7, %v}}; shr.u64 %w, %w, 20; cvt.u32.u64 %v, %w;",
            [](Word v, Word) { return v << 12; }},
    BitStep{"add.u32 %v, %v, {};", [](Word v, Word c) { return v + c; }},
    BitStep{"mul.lo.u32 %v, %v, {};", [](Word v, Word c) { return v * c; }},
    BitStep{"max.u32 %v, %v, {};", [](Word v, Word c) { return std::max(v, c); }},
};

bool is_reported(const std::string& steps) {
  const auto device = make_simulator({});
  Rig rig(*device,
          link_ptx(
              ".version 8.0\n.target sm_75\n.address_size 64\n"
              ".entry k(.param .u64 out) { .reg .b32 %v; .reg .b64 %w; .local .align 4 .b8 cell[4];"
              "shfl.sync.idx.b32 %v, 0, 5, 31, -1;" +
              steps + "ld.param.u64 %w, [out]; st.global.u32 [%w], %v; }"));
  const Seen seen = rig.launch("k", {}, rig.upload(std::vector{0}));
  EXPECT_FALSE(seen.failure) << seen.failure->problem.message;
  return !seen.blocks.at(0).bad_values.empty();
}

TEST(BadValues, AreReportedIfTheOutputDependsOnThemAndForBitwiseStepsOnlyThen) {
  constexpr unsigned seeds = 600;
  unsigned harmless = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    std::mt19937 random(seed);
    const bool is_bitwise = seed % 2 == 0;
    std::vector<Word> outputs(64);
    std::ranges::generate(outputs, [&] { return static_cast<Word>(random()); });
    std::string steps;
    for (unsigned count = 1 + (random() % 6); count > 0; --count) {
      const BitStep& step = bit_steps[random() % (bit_steps.size() - (is_bitwise ? 3 : 0))];
      const Word constant =
          step.shifts ? random() % 32 : static_cast<Word>(random() << (random() % 32));
      steps += fmt::format(fmt::runtime(step.ptx), constant);
      for (Word& output : outputs) output = step.apply(output, constant);
    }
    const bool depends = std::ranges::count(outputs, outputs[0]) != std::ssize(outputs);
    harmless += depends ? 0 : 1;
    if (depends || is_bitwise) {
      ASSERT_EQ(is_reported(steps), depends) << steps;
    }
  }
  EXPECT_GT(harmless, seeds / 10);
}

}  // namespace
}  // namespace smemlab::sim
