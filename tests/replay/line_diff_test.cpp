#include "replay/line_diff.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

namespace smemlab::replay {
namespace {

using testing::ElementsAre;

TEST(LineDiff, FindsALongestCommonSubsequence) {
  std::mt19937 random(5);
  for (int round = 0; round < 400; ++round) {
    std::vector<std::size_t> left(random() % 14);
    std::vector<std::size_t> right(random() % 14);
    for (auto* items : {&left, &right}) std::ranges::generate(*items, [&] { return random() % 4; });
    std::vector longest(left.size() + 1, std::vector<std::size_t>(right.size() + 1));
    for (std::size_t x = 0; x < left.size(); ++x) {
      for (std::size_t y = 0; y < right.size(); ++y) {
        longest[x + 1][y + 1] = left[x] == right[y]
                                    ? longest[x][y] + 1
                                    : std::max(longest[x][y + 1], longest[x + 1][y]);
      }
    }
    const Matching matching = match(left, right);
    std::vector<std::size_t> partners;
    for (std::size_t x = 0; x < left.size(); ++x) {
      if (matching.left[x] == unmatched) continue;
      ASSERT_EQ(left[x], right[matching.left[x]]);
      ASSERT_EQ(matching.right[matching.left[x]], x);
      partners.push_back(matching.left[x]);
    }
    ASSERT_TRUE(std::ranges::is_sorted(partners));
    ASSERT_EQ(partners.size(), longest.back().back());
  }
  EXPECT_THAT(match_lines("a\nb\n", "new\n  a\nb").right, ElementsAre(unmatched, 0, 1));
}

}  // namespace
}  // namespace smemlab::replay
