#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/element.h"
#include "model/numbers.h"

namespace smemlab::model {

/// One buffer as a launch left it, seen as rows of numbers. An element may hold several numbers.
struct BufferState {
  /// What is known of one number, as bits.
  enum Mark : std::uint8_t {
    read = 1,       ///< by this launch
    written = 2,    ///< by this launch
    unwritten = 4,  ///< by anything, so far
    not_finite = 8,
    wrong = 16,
    unfetched = 32,    ///< it is compared, and the host never got it
    left_border = 64,  ///< another block wrote the number before it
    top_border = 128,  ///< or the one above it
  };

  Buffer buffer;
  Numbers values;
  std::vector<std::uint8_t> marks;
  std::uint8_t any_marks = 0;  ///< all of `marks` together
  // Of the finite numbers that were written.
  double lowest = 0;
  double highest = 0;

  std::string reference;         ///< what it was compared with, as a message names it; may be empty
  std::vector<double> expected;  ///< then one for each number: NaN for one that was not compared

  /// `bytes` are the buffer's. Nothing if it holds anything but numbers.
  static std::optional<BufferState> of(const Program& program, const Buffer& buffer,
                                       std::vector<std::uint8_t> bytes);

  [[nodiscard]] std::uint64_t size() const { return marks.size(); }
  [[nodiscard]] std::uint64_t address_of(std::uint64_t index) const;
  /// Of the first number at or after the address, or `size()`.
  [[nodiscard]] std::uint64_t index_from(std::uint64_t address) const;
  /// The numbers from the start of one row to the next; 0 if it has no rows.
  [[nodiscard]] std::uint64_t row_numbers(const Program& program) const;
  [[nodiscard]] Element element(const Program& program, std::uint64_t index) const;
};

/// Like `element_name`, with a row and a column where a flat buffer has rows: "C[9][12]".
std::string name_in_buffer(const Program& program, const Buffer& buffer, std::int64_t offset,
                           unsigned width);

/// What a buffer is an array of, below all its dimensions.
Id element_type(const Program& program, const Buffer& buffer);

}  // namespace smemlab::model
