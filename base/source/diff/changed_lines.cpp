// In a folder of its own, so that a program that uses only the lexer does not load libgit2.
#include "source/diff/changed_lines.h"

#include <git2.h>

#include <array>

#include "support/error.h"

void smemlab_mark_changed_lines(const char* before, std::size_t before_size, const char* after,
                                std::size_t after_size, std::uint8_t* deleted,
                                std::uint8_t* added) {
  static const int started = git_libgit2_init();
  std::array marks{deleted, added};
  const auto mark = [](const git_diff_delta* /*file*/, const git_diff_hunk* /*hunk*/,
                       const git_diff_line* line, void* payload) {
    const auto [left, right] = *static_cast<decltype(marks)*>(payload);
    if (line->origin == GIT_DIFF_LINE_DELETION) left[line->old_lineno - 1] = 1;
    if (line->origin == GIT_DIFF_LINE_ADDITION) right[line->new_lineno - 1] = 1;
    return 0;
  };
  git_diff_options options;
  git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
  options.flags = GIT_DIFF_FORCE_TEXT;
  if (started < 0 || git_diff_buffers(before, before_size, nullptr, after, after_size, nullptr,
                                      &options, nullptr, nullptr, nullptr, mark, &marks) != 0)
    throw smemlab::Error(std::string("cannot compare two texts: ") + git_error_last()->message);
}
