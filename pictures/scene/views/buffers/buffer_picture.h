#pragma once

#include <map>

#include "model/formula.h"
#include "scene/canvas.h"
#include "scene/views/buffers/viewport.h"

namespace smemlab::scene {

/// One buffer, at a few pixels or less for each number. Its cost goes with the pixels, so where a
/// patch has many numbers, it shows one of them, or else a fault or a source among them.
class BufferPicture {
 public:
  struct Look {
    std::string unused;  ///< what to call the numbers that the launch left alone
    bool unused_is_suspect = false;
    std::span<const model::Formula::Source> sources;
    std::optional<std::uint64_t> chosen;
    /// Tells one set of sources from another.
    std::uint64_t version = 0;
  };

  /// The state must outlive it.
  explicit BufferPicture(const model::BufferState& state) : state_(&state) {}

  /// Call it once the viewport is fitted, and before anything below.
  void survey();

  void add(Canvas& canvas, const Look& look);

  /// The number that a click means: in a patch, a faulty one before any other.
  [[nodiscard]] std::optional<std::uint64_t> index_at(Point at) const;
  /// Whether the launch left any number alone.
  [[nodiscard]] bool has_unused() const { return unused_.count != 0; }
  [[nodiscard]] bool has_unused_fault() const { return has_unused_fault_; }
  [[nodiscard]] bool has_used_fault() const { return has_used_fault_; }

  Viewport viewport;

 private:
  /// How many rows and columns of numbers one patch stands for.
  using Step = std::pair<std::uint64_t, std::uint64_t>;

  /// Rows and columns, from the first to before the end.
  struct Span {
    std::uint64_t top = UINT64_MAX;
    std::uint64_t bottom = 0;
    std::uint64_t left = UINT64_MAX;
    std::uint64_t right = 0;
    std::uint64_t count = 0;  ///< of the numbers in it that it is about
  };

  [[nodiscard]] bool is_unused(std::uint8_t marks) const;

  /// By patch of the whole buffer, the faults in it.
  const std::vector<std::uint8_t>& faults();
  [[nodiscard]] Colour colour_of(const Canvas& canvas, const Look& look, std::uint64_t index,
                                 std::uint8_t faults, bool is_source) const;
  [[nodiscard]] std::vector<bool> sources_in(const Span& patches, const Look& look) const;
  void add_patches(Canvas& canvas, const Look& look);
  void add_borders(Canvas& canvas, const Span& seen) const;
  void add_numbers(Canvas& canvas, const Span& seen, const Mosaic& mosaic) const;
  void add_ring(Canvas& canvas, std::uint64_t index, Colour colour) const;
  void add_unused_label(Canvas& canvas, const Look& look) const;

  const model::BufferState* state_;
  std::uint64_t surveyed_stride_ = 0;
  Span unused_;
  bool has_unused_fault_ = false;
  bool has_used_fault_ = false;
  std::map<Step, std::vector<std::uint8_t>> faults_;
  Step step_{1, 1};
  std::tuple<Viewport, std::uint64_t, ThemeKind, float> drawn_;
  std::shared_ptr<const Shapes> shapes_;
};

}  // namespace smemlab::scene
