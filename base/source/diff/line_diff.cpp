// In a folder of its own, so that a program that uses only the lexer does not load libgit2.
#include "source/diff/line_diff.h"

#include <git2.h>

#include "support/error.h"
#include "support/text.h"

namespace smemlab::source {
namespace {

std::string trimmed_lines(const std::vector<std::string_view>& lines) {
  std::string text;
  for (const std::string_view line : lines) text.append(trim(line)).push_back('\n');
  return text;
}

int unmatch_line(const git_diff_delta* /*file*/, const git_diff_hunk* /*hunk*/,
                 const git_diff_line* line, void* payload) {
  Matching& matching = *static_cast<Matching*>(payload);
  if (line->origin == GIT_DIFF_LINE_DELETION) matching.left[line->old_lineno - 1] = unmatched;
  if (line->origin == GIT_DIFF_LINE_ADDITION) matching.right[line->new_lineno - 1] = unmatched;
  return 0;
}

}  // namespace

Matching match_lines(std::string_view left, std::string_view right) {
  static const int started = git_libgit2_init();
  const std::vector<std::string_view> left_lines = split_lines(left);
  const std::vector<std::string_view> right_lines = split_lines(right);
  const std::string before = trimmed_lines(left_lines);
  const std::string after = trimmed_lines(right_lines);
  Matching matching{std::vector<std::size_t>(left_lines.size()),
                    std::vector<std::size_t>(right_lines.size())};
  git_diff_options options;
  git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
  options.flags = GIT_DIFF_FORCE_TEXT;
  if (started < 0 ||
      git_diff_buffers(before.data(), before.size(), nullptr, after.data(), after.size(), nullptr,
                       &options, nullptr, nullptr, nullptr, unmatch_line, &matching) != 0) {
    throw Error(std::string("cannot compare two texts: ") + git_error_last()->message);
  }
  // The lines that the diff neither deletes nor adds pair up in order.
  std::size_t partner = 0;
  for (std::size_t line = 0; line < matching.left.size(); ++line) {
    if (matching.left[line] == unmatched) continue;
    while (matching.right[partner] == unmatched) ++partner;
    matching.left[line] = partner;
    matching.right[partner++] = line;
  }
  return matching;
}

}  // namespace smemlab::source
