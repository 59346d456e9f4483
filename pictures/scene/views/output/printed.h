#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/trace.h"
#include "scene/scrolling.h"

namespace smemlab::scene {

/// What a program printed, by line. The outcome must outlive it.
struct Printed {
  std::vector<std::string_view> lines;
  std::size_t first_error = 0;        ///< the lines from here on went to standard error
  std::vector<std::size_t> partners;  ///< on the other side; empty if there is none

  Scroll scroll;

  Printed() = default;
  explicit Printed(const model::Outcome& outcome);

  /// The last few lines, on one.
  [[nodiscard]] std::string summary() const;

  /// Long lines are wrapped.
  void add(Canvas& canvas, Box box);

 private:
  struct Piece {
    std::size_t line = 0;
    std::string text;
    bool continues = false;
  };

  void wrap(std::size_t letters);

  std::size_t letters_ = 0;  ///< in a row of `pieces_`
  std::vector<Piece> pieces_;
};

}  // namespace smemlab::scene
