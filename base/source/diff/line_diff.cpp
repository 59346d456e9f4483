#include "source/diff/line_diff.h"

#include "source/diff/changed_lines.h"
#include "support/text.h"

namespace smemlab::source {
namespace {

std::string trimmed_lines(const std::vector<std::string_view>& lines) {
  std::string text;
  for (const std::string_view line : lines) text.append(trim(line)).push_back('\n');
  return text;
}

}  // namespace

Matching match_lines(std::string_view left, std::string_view right) {
  const std::vector<std::string_view> left_lines = split_lines(left);
  const std::vector<std::string_view> right_lines = split_lines(right);
  const std::string before = trimmed_lines(left_lines);
  const std::string after = trimmed_lines(right_lines);
  std::vector<std::uint8_t> deleted(left_lines.size());
  std::vector<std::uint8_t> added(right_lines.size());
  smemlab_mark_changed_lines(before.data(), before.size(), after.data(), after.size(),
                             deleted.data(), added.data());
  Matching matching{std::vector(deleted.size(), unmatched), std::vector(added.size(), unmatched)};
  // The lines that the diff neither deletes nor adds pair up in order.
  std::size_t partner = 0;
  for (std::size_t line = 0; line < deleted.size(); ++line) {
    if (deleted[line] != 0) continue;
    while (added[partner] != 0) ++partner;
    matching.left[line] = partner;
    matching.right[partner++] = line;
  }
  return matching;
}

}  // namespace smemlab::source
