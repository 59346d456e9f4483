#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "model/trace.h"
#include "model/values.h"

namespace smemlab::replay {

/// A buffer that a program copied back, as a row of scalars without padding. The trace must
/// outlive it.
class Buffer {
 public:
  Buffer(const model::Trace& trace, const model::Readback& readback);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t fields() const { return fields_.size(); }

  /// Only the first part was kept.
  [[nodiscard]] bool cut() const { return readback_->size > readback_->bytes.size(); }

  /// `no_id` for a byte of a buffer whose type is unknown.
  [[nodiscard]] model::Id type(std::size_t index) const { return fields_[index % fields()].type; }
  [[nodiscard]] std::span<const std::uint8_t> bytes(std::size_t index) const;
  [[nodiscard]] double number(std::size_t index) const;

  /// "out[3].id = 4"
  [[nodiscard]] std::string describe(std::size_t index) const;

  /// The width of the picture that it probably is, going by the last launch before it; else 0.
  [[nodiscard]] std::size_t image_width() const { return image_width_; }

 private:
  const model::Program* program_;
  const model::Readback* readback_;
  std::vector<model::Field> fields_;
  std::size_t element_size_ = 1;
  std::size_t size_ = 0;
  std::size_t image_width_ = 0;
};

/// The nth copy of one name in each run.
struct Output {
  std::string title;                           ///< "out", or "out, after launch 2"
  std::vector<std::optional<Buffer>> buffers;  ///< one for each run
  std::vector<std::size_t> differences;        ///< the scalars whose bits differ, in order

  /// Of the longest buffer.
  [[nodiscard]] std::size_t size() const;

  /// The first buffer that exists.
  [[nodiscard]] const Buffer& model() const;

  /// Whether any scalar from `first` up to `end` differs.
  [[nodiscard]] bool differs(std::size_t first, std::size_t end) const;
};

/// What one or two runs copied back.
std::vector<Output> pair_outputs(std::span<const model::Trace* const> runs);

}  // namespace smemlab::replay
