#include "source/conditionals.h"

#include <gmock/gmock.h>

#include <random>

namespace smemlab::source {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::string_view kernel = R"(__global__ void k(int* out) {
  out[0] = 1;
#ifdef FIXED
  __syncthreads();
#else
  out[1] = 2;
#endif
#if WIDE
  constexpr int n = size(2);
#endif
}
int main() {
#ifdef FIXED
  run();
#endif
}
)";

TEST(CompiledOutLines, AreTheBranchesOfDeviceCodeThatTheBuildLacks) {
  EXPECT_THAT(compiled_out_lines(kernel, {2, 6}), ElementsAre(4));
  EXPECT_THAT(compiled_out_lines(kernel, {2, 4}), ElementsAre(6));
  EXPECT_THAT(compiled_out_lines(kernel, {}), IsEmpty()) << "the kernel itself was not built";
}

TEST(Conditionals, LeaveOutAGuardAndWhatIsNotClosed) {
  EXPECT_THAT(conditionals_of("#ifndef A_H\n#define A_H\nint a;\n#endif\n"), IsEmpty());
  EXPECT_THAT(conditionals_of("#endif\n#else\n#if A\n/*\n#endif\n*/"), IsEmpty());
  EXPECT_THAT(conditionals_of(kernel).at(0).directives, ElementsAre(3, 5, 7));
}

TEST(CompiledOutLines, MatchARandomChoiceOfNestedBranches) {
  std::mt19937 random(5);
  for (int round = 0; round < 300; ++round) {
    std::string text = "__global__ void k(int* a) {\na[0] = 0;\n";
    std::uint32_t line = 2;
    std::vector<std::uint32_t> built{2};
    std::vector<std::uint32_t> unbuilt;
    std::vector<bool> taken;
    const auto add_statement = [&] {
      text += "a[1] = 1;\n";
      (std::ranges::count(taken, false) == 0 ? built : unbuilt).push_back(++line);
    };
    for (int step = 0; step < 12 || !taken.empty(); ++step) {
      const bool opens = step < 12 && (taken.empty() || random() % 2 == 0);
      text += opens ? "#if X\n" : "#endif\n";
      ++line;
      opens ? taken.push_back(random() % 2 == 0) : taken.pop_back();
      add_statement();
    }
    const std::vector<std::uint32_t> found = compiled_out_lines(text + "}\n", built);
    ASSERT_TRUE(std::ranges::includes(found, unbuilt)) << text;
    for (const std::uint32_t each : built) ASSERT_EQ(std::ranges::count(found, each), 0) << text;
  }
}

}  // namespace
}  // namespace smemlab::source
