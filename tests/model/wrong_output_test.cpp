#include "model/wrong_output.h"

#include <gmock/gmock.h>

#include <cmath>
#include <cstring>
#include <functional>
#include <random>

namespace smemlab::model {
namespace {

using testing::HasSubstr;

Numbers numbers_of(const std::vector<double>& values) {
  Numbers numbers{NumberLayout::of_doubles(),
                  std::vector<std::uint8_t>(values.size() * sizeof(double))};
  std::memcpy(numbers.bytes.data(), values.data(), numbers.bytes.size());
  return numbers;
}

FetchedOutput received(const std::vector<double>& values, OutputShape shape = {}) {
  return {.shape = std::move(shape),
          .values = numbers_of(values),
          .is_fetched = std::vector<std::uint8_t>(values.size(), 1)};
}

std::uint64_t count_wrong(const std::vector<double>& got, const std::vector<double>& expected) {
  return OutputComparison(received(got), numbers_of(expected), 1e-4).wrong_elements();
}

/// Of 12 rows of 20, in blocks of 8 x 4; or flat, in blocks of 32.
std::string pattern(bool has_rows, const std::function<bool(int, int)>& is_wrong) {
  std::vector<bool> wrong(240);
  for (int index = 0; index < 240; ++index)
    wrong[index] = has_rows ? is_wrong(index / 20, index % 20) : is_wrong(0, index);
  return describe_wrong_elements(wrong, {"C", has_rows ? 20U : 0U, {8, 4}});
}

TEST(WrongOutput, AllowsAFloatItsToleranceAndNoNan) {
  EXPECT_EQ(count_wrong({1000.1, 0.009}, {1000, 0}), 0U);
  EXPECT_EQ(count_wrong({1000.12, 0.011}, {1000, 0}), 2U);
  EXPECT_EQ(count_wrong({NAN, INFINITY, 1e300, 1}, {NAN, INFINITY, INFINITY, NAN}), 3U);
}

TEST(WrongOutput, CountsExactlyTheElementsThatWereChangedOrNotFetched) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    std::vector<double> expected(6 * (1 + (random() % 40)));
    for (double& value : expected) value = static_cast<double>(random() % 200) - 100;
    std::vector<double> values = expected;
    std::vector<std::uint8_t> is_fetched(values.size(), 1);
    std::uint64_t spoilt = 0;
    for (std::size_t index = 0, rarity = 1 + (random() % 9); index < values.size(); ++index) {
      if (random() % rarity != 0) continue;
      ++spoilt;
      if (random() % 2 == 0) {
        values[index] += 1;
      } else {
        is_fetched[index] = 0;
      }
    }
    FetchedOutput got = received(values, {"C", seed % 2 == 0 ? 6U : 0U, {4, 2}});
    got.is_fetched = is_fetched;
    const Numbers reference = numbers_of(expected);
    const OutputComparison comparison(got, reference, 1e-4);
    ASSERT_EQ(comparison.wrong_elements(), spoilt) << seed;
    if (spoilt == 0) continue;
    Finding finding = comparison.finding("ref");
    finding.put_into_words();
    EXPECT_THAT(finding.message,
                HasSubstr(spoilt == values.size() ? "in all "
                                                  : "in " + std::to_string(spoilt) + " of its"));
  }
}

TEST(WrongOutput, AsksNoMoreOfAHalfThanItCanHold) {
  // 0.9004, the half that is nearest to 0.9
  const FetchedOutput got{.values = {{2, {{0, {Type::Kind::floating, "__half", 2}}}}, {0x34, 0x3B}},
                          .is_fetched = {1}};
  EXPECT_EQ(OutputComparison(got, numbers_of({0.9}), 1e-4).wrong_elements(), 0U);
  EXPECT_EQ(OutputComparison(got, numbers_of({0.91}), 1e-4).wrong_elements(), 1U);
  EXPECT_EQ(OutputComparison(got, numbers_of({0.9}), 1e-5).wrong_elements(), 1U);
}

TEST(WrongOutput, NamesThePatternInAMatrix) {
  EXPECT_EQ(pattern(true, [](int, int) { return true; }), "all 12 x 20 elements");
  EXPECT_EQ(pattern(true, [](int y, int) { return y >= 8; }),
            "80 of its 12 x 20 elements (the last 4 rows)");
  EXPECT_THAT(pattern(true, [](int, int x) { return x == 0; }), HasSubstr("(the first column)"));
  EXPECT_THAT(pattern(true, [](int y, int x) { return y >= 8 || x >= 16; }),
              HasSubstr("(the last 4 rows and the last 4 columns)"));
  EXPECT_THAT(pattern(true, [](int y, int x) { return y >= 4 || x >= 8; }),
              HasSubstr("(every block but the first)"));
  EXPECT_THAT(pattern(true, [](int y, int x) { return y < 2 || y > 9 || x < 2 || x > 17; }),
              HasSubstr("(a border 2 wide)"));
  EXPECT_THAT(pattern(true, [](int y, int x) { return y != x; }),
              HasSubstr("(all but the diagonal)"));
  EXPECT_EQ(pattern(true, [](int y, int x) { return (y + x) % 2 == 0; }),
            "120 of its 12 x 20 elements");
}

TEST(WrongOutput, NamesThePatternInARow) {
  EXPECT_THAT(pattern(false, [](int, int x) { return x >= 224; }),
              HasSubstr("(the last 16 elements)"));
  EXPECT_THAT(pattern(false, [](int, int x) { return x >= 32; }),
              HasSubstr("(every block but the first)"));
  EXPECT_THAT(pattern(false, [](int, int x) { return x >= 5 && x < 9; }),
              HasSubstr("(`C[5]` to `C[8]`)"));
  EXPECT_THAT(pattern(false, [](int, int x) { return x % 32 == 31; }),
              HasSubstr("(only the last element of a block's 32)"));
  EXPECT_THAT(pattern(false, [](int, int x) { return (x + 1) % 32 < 2; }),
              HasSubstr("(only the two ends of a block's 32)"));
}

TEST(WrongOutput, SaysWhatTheWrongElementsHaveInCommon) {
  const auto trait = [](const std::vector<double>& got) {
    const FetchedOutput output = received(got, {"C", 3});
    const Numbers expected = numbers_of({1, 2, 4, 8, 17, 33});
    return OutputComparison(output, expected, 1e-4).finding("ref").facts.at("trait");
  };
  EXPECT_THAT(trait({0, 0, 0, 0, 0, 33}), HasSubstr("every wrong element has that value"));
  EXPECT_THAT(trait({1, 8, 2, 17, 4, 33}), HasSubstr("transpose"));
  EXPECT_THAT(trait({0, 1, 2, 4, 8, 17}), HasSubstr("one place earlier"));
  EXPECT_THAT(trait({3, 6, 12, 24, 51, 99}), HasSubstr("3 times"));
  EXPECT_EQ(trait({5, 9, 3, 1, 70, 2}), "");
}

}  // namespace
}  // namespace smemlab::model
