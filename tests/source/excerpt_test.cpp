#include "source/diff/excerpt.h"

#include <gmock/gmock.h>

#include <random>

namespace smemlab::source {
namespace {

TEST(Excerpt, KeepsTheLitLineWholeAndEveryRowInItsWidth) {
  std::mt19937 random(3);
  for (int round = 0; round < 300; ++round) {
    std::string before;
    std::string after;
    std::string wanted;
    const std::array<std::uint32_t, 1> lit{static_cast<std::uint32_t>(1 + (random() % 20))};
    for (std::uint32_t number = 1; number <= 20; ++number) {
      std::string line = std::string(random() % 7, ' ') + std::to_string(number);
      for (auto words = random() % 12; words > 0; --words)
        line += " " + std::string(1 + (random() % 14), 'x');
      if (number == lit[0]) wanted = line;
      before += line + "\n";
      after += line + (random() % 6 == 0 ? ";\n" : "\n");
    }
    const std::size_t columns = 20 + (random() % 40);
    std::string shown;
    for (const ExcerptRow& row : excerpt({before, {lit[0]}}, {after}, columns, random() % 15)) {
      ASSERT_LE(row.text.size(), columns);
      if (row.kind != ExcerptRow::Kind::gap) {
        ASSERT_EQ(row.syntax.size(), row.text.size());
      }
      if (row.kind != ExcerptRow::Kind::gap && !row.continues) {
        ASSERT_EQ(std::stoul(row.text), row.line);
      }
      if (row.lit) shown += row.text;
    }
    std::erase(shown, ' ');
    std::erase(wanted, ' ');
    ASSERT_EQ(shown, wanted);
  }
}

std::vector<std::string> texts_of(const std::vector<ExcerptRow>& rows) {
  std::vector<std::string> texts(rows.size());
  std::ranges::transform(rows, texts.begin(), &ExcerptRow::text);
  return texts;
}

TEST(Excerpt, DoesNotStartInTheMiddleOfASignature) {
  const Version file{"void f(int a,\n  int b) {\n  g();\n}\n", {3}};
  EXPECT_THAT(texts_of(excerpt(file, file, 40, 2)), testing::ElementsAre("  g();", "}"));
}

TEST(Excerpt, ShowsALineWithItsConditionAndMarksWhatIsLeftOut) {
  const Version file{"a();\n#ifdef X\nb();\n// c\nd();\n\n#endif\ne();\n", {5}};
  EXPECT_EQ(texts_of(excerpt(file, file, 40, 0)),
            (std::vector<std::string>{"#ifdef X", "\u2026", "d();", "#endif"}));
}

TEST(Excerpt, BreaksALineBetweenItsParts) {
  const auto rows_of = [](const std::string& line) {
    return texts_of(excerpt({line, {1}}, {line, {1}}, 36, 0));
  };
  using Rows = std::vector<std::string>;
  EXPECT_EQ(rows_of("if (x + y == 0) mark_halo(tile, mark);"),
            (Rows{"if (x + y == 0)", "  mark_halo(tile, mark);"}));
  EXPECT_EQ(rows_of("int left = t >= step ? a[t - step] : 0;"),
            (Rows{"int left =", "  t >= step ? a[t - step] : 0;"}));
  EXPECT_EQ(rows_of("for (int k = first; k < n * n; k += 32)"),
            (Rows{"for (int k = first; k < n * n;", "  k += 32)"}));
}

}  // namespace
}  // namespace smemlab::source
