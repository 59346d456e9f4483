#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gui/theme/theme.h"
#include "trace/trace.h"

namespace smemlab::gui {

/// What a program printed, by line. The outcome must outlive it.
struct Printed {
  std::vector<std::string_view> lines;
  std::size_t first_error = 0;        ///< the lines from here on went to standard error
  std::vector<std::size_t> partners;  ///< on the other side; empty if there is none

  Printed() = default;
  explicit Printed(const trace::Outcome& outcome);

  /// The last few lines, on one.
  [[nodiscard]] std::string summary() const;

  void draw(const Theme& theme) const;
};

}  // namespace smemlab::gui
