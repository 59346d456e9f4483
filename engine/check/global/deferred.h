#pragma once

#include <deque>
#include <unordered_map>

#include "check/global/touches.h"

namespace smemlab::check {

/// The global accesses of blocks that run ahead of their turn, and the meetings between them. All
/// blocks share global memory's history, so these enter it only once the blocks are accepted.
class DeferredAccesses {
 public:
  /// Where one block's accesses end, and the next one's start.
  [[nodiscard]] std::size_t end() const { return steps_.size(); }
  void begin_block() { block_start_ = end(); }

  void add(const GlobalAccess& access);
  void add(const model::Event& meeting, model::Position position, LineId line) {
    if (end() != block_start_) steps_.push_back({meeting, position, line});
  }

  /// Calls `visit(GlobalAccess)` for some, in order. A meeting has no touches.
  template <typename Visitor>
  void for_each(std::size_t first, std::size_t last, Visitor&& visit) const {
    for (const Step& step : std::span(steps_).subspan(first, last - first)) {
      const bool is_access = step.touch_count != 0;
      visit(GlobalAccess{
          step.event, step.position, step.line,
          std::span(touches_).subspan(is_access ? step.event.first_address : 0, step.touch_count),
          is_access && step.event.has_values ? &values_[step.event.first_value] : nullptr});
    }
  }

  /// For a load that can meet nothing, so that only its bytes matter. Returns false for any other
  /// access.
  bool add_plain_load(const GlobalAccess& access, const Regions& regions);
  void hand_over_plain_loads(Regions& regions) const;

  [[nodiscard]] std::size_t bytes() const {
    return (steps_.size() * sizeof(Step)) + (touches_.size() * sizeof(Touch)) + values_.size() +
           (loads_.size() * sizeof(Loads));
  }

 private:
  struct Step {
    model::Event event;
    model::Position position = 0;
    LineId line = 0;
    std::uint32_t touch_count = 0;
  };

  /// By one line, in one page.
  struct Loads {
    Region* region = nullptr;
    std::uint64_t page = 0;
    LineId line = 0;
    PageMask bytes{};
    Loads* next = nullptr;  ///< of the same page
  };

  Loads& loads_of(const Touch& touch, LineId line);

  std::vector<Step> steps_;
  std::size_t block_start_ = 0;
  std::vector<Touch> touches_;
  std::vector<std::uint8_t> values_;
  std::deque<Loads> loads_;
  std::unordered_map<std::uint64_t, Loads*> by_page_;
  Loads* latest_ = nullptr;
};

}  // namespace smemlab::check
