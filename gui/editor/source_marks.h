#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/finding.h"

namespace smemlab::gui {

/// What is drawn beside and behind the text. Lines count from 1; those past the end are ignored.
struct SourceMarks {
  /// An icon in the gutter, with its text as the tooltip. A line may have several.
  struct Note {
    std::uint32_t line = 0;
    model::Severity severity = model::Severity::error;
    std::string text;
    bool compile_error = false;  ///< also underlines the line, and shows the text below it
  };

  std::uint32_t current_line = 0;           ///< where the replay stands; 0 for nowhere
  std::vector<std::uint32_t> highlighted;   ///< the lines that a lesson points at
  std::vector<std::uint32_t> compiled_out;  ///< by `#if`, in the run that is shown
  std::vector<Note> notes;

  /// The other side's text. Lines that it lacks are marked, and so are the gaps where it has more.
  std::optional<std::string_view> compared_with;
  bool is_newer = false;  ///< lines that the other lacks were added; else they are to be removed
};

}  // namespace smemlab::gui
