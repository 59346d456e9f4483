#include "model/wrong_pattern.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "support/text.h"

namespace smemlab::model {
namespace {

using Found = std::optional<std::string>;

/// Rows and columns, each from the first to before the end.
struct Rectangle {
  std::uint64_t top = UINT64_MAX;
  std::uint64_t bottom = 0;
  std::uint64_t left = UINT64_MAX;
  std::uint64_t right = 0;

  [[nodiscard]] std::uint64_t area() const { return (bottom - top) * (right - left); }
};

/// The smallest one around the elements that have this value, if it holds no others.
std::optional<Rectangle> rectangle_of(const std::vector<bool>& marks, bool value,
                                      std::uint64_t width) {
  Rectangle box;
  std::uint64_t count = 0;
  for (std::uint64_t index = 0; index < marks.size(); ++index) {
    if (marks[index] != value) continue;
    ++count;
    box = {std::min(box.top, index / width), (index / width) + 1, std::min(box.left, index % width),
           std::max(box.right, (index % width) + 1)};
  }
  return count != 0 && count == box.area() ? std::optional(box) : std::nullopt;
}

/// "the first row", "the last 5 rows", "rows 3 to 6"
std::string stretch(std::string_view noun, std::uint64_t begin, std::uint64_t end,
                    std::uint64_t among) {
  if (begin == 0 || end == among) {
    return fmt::format("the {} {}", begin == 0 ? "first" : "last",
                       end - begin == 1 ? std::string(noun) : counted(end - begin, noun));
  }
  return end - begin == 1 ? fmt::format("{} {}", noun, begin)
                          : fmt::format("{}s {} to {}", noun, begin, end - 1);
}

Found in_rows(const std::vector<bool>& wrong, const OutputShape& shape) {
  const std::uint64_t columns = shape.row_length;
  const std::uint64_t rows = wrong.size() / columns;
  if (const auto box = rectangle_of(wrong, true, columns)) {
    const std::string down = stretch("row", box->top, box->bottom, rows);
    const std::string across = stretch("column", box->left, box->right, columns);
    return box->right - box->left == columns ? down
           : box->bottom - box->top == rows  ? across
                                             : fmt::format("{} of {}", across, down);
  }
  if (const auto box = rectangle_of(wrong, false, columns); box && box->area() > 1) {
    const auto [top, bottom, left, right] = *box;
    if (top == 0 && left == 0 && bottom == shape.block.y && right == shape.block.x)
      return "every block but the first";
    if (top == left && rows - bottom == top && columns - right == top)
      return fmt::format("a border {} wide", top);
    std::vector<std::string> sides;
    if (top != 0) sides.push_back(stretch("row", 0, top, rows));
    if (bottom != rows) sides.push_back(stretch("row", bottom, rows, rows));
    if (left != 0) sides.push_back(stretch("column", 0, left, columns));
    if (right != columns) sides.push_back(stretch("column", right, columns, columns));
    return fmt::to_string(fmt::join(sides, " and "));
  }
  for (std::uint64_t index = 0; index < wrong.size(); ++index) {
    if (wrong[index] == (index / columns == index % columns)) return std::nullopt;
  }
  return "all but the diagonal";
}

Found in_a_line(const std::vector<bool>& wrong, const OutputShape& shape) {
  const std::uint64_t size = wrong.size();
  const std::uint64_t threads = shape.block.count();
  if (const auto box = rectangle_of(wrong, true, size)) {
    if (box->left == threads && box->right == size && threads > 1 && shape.row_length == 0)
      return "every block but the first";
    if (box->left != 0 && box->right != size)
      return fmt::format("`{}` to `{}`", shape.element(box->left), shape.element(box->right - 1));
    return stretch("element", box->left, box->right, size);
  }
  if (shape.row_length != 0) return std::nullopt;
  if (const auto box = rectangle_of(wrong, false, size)) {
    return fmt::format("{} and {}", stretch("element", 0, box->left, size),
                       stretch("element", box->right, size, size));
  }
  // Each block may have a stretch of its own, whose two ends differ from its midst.
  if (threads < 4 || size < 2 * threads) return std::nullopt;
  std::vector<bool> places(threads);
  for (std::uint64_t index = 0; index < size; ++index)
    places[index % threads] = places[index % threads] || wrong[index];
  if (const auto box = rectangle_of(places, true, threads);
      box && 2 * box->area() <= threads && (box->left == 0 || box->right == threads))
    return fmt::format("only {} of a block's {}",
                       stretch("element", box->left, box->right, threads), threads);
  if (const auto box = rectangle_of(places, false, threads); box && 2 * box->area() >= threads)
    return fmt::format("only the two ends of a block's {}", threads);
  return std::nullopt;
}

}  // namespace

std::string OutputShape::element(std::uint64_t index) const {
  return row_length == 0 ? fmt::format("{}[{}]", name, first + index)
                         : fmt::format("{}[{}][{}]", name, index / row_length, index % row_length);
}

std::string describe_wrong_elements(const std::vector<bool>& wrong, const OutputShape& shape) {
  const auto count = static_cast<std::uint64_t>(std::ranges::count(wrong, true));
  if (wrong.size() == 1) return "its one element";
  const std::string all =
      shape.row_length == 0
          ? counted(wrong.size(), "element")
          : fmt::format("{} x {} elements", wrong.size() / shape.row_length, shape.row_length);
  if (count == wrong.size()) return "all " + all;
  Found pattern = shape.row_length == 0 || count == 1 ? std::nullopt : in_rows(wrong, shape);
  if (!pattern && count > 1) pattern = in_a_line(wrong, shape);
  return fmt::format("{} of its {}{}", with_commas(count), all,
                     pattern ? " (" + *pattern + ")" : "");
}

}  // namespace smemlab::model
