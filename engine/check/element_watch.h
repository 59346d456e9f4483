#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <set>

#include "check/host/host_checks.h"
#include "check/kept_block.h"

namespace smemlab::check {

/// Follows the stores to one named element through a whole run, however long its blocks are and
/// however many launches it has. Thread-safe.
class ElementWatch {
 public:
  /// What one block stores to the places that the name has meant so far.
  class InBlock {
   public:
    void observe(const model::Activity& activity);
    /// Whether the block may be the last writer. If not, it need not be finished.
    [[nodiscard]] bool matters() const;

   private:
    friend class ElementWatch;

    const model::Program* program_ = nullptr;
    std::uint64_t index_ = 0;
    std::uint64_t accesses_ = 0;
    std::vector<std::pair<model::Element, std::optional<model::ElementStore>>> stores_;
  };

  /// Gives the bytes of global memory, or none if the device has lost them.
  using Read = std::function<std::vector<std::uint8_t>(std::uint64_t address, std::uint32_t size)>;

  ElementWatch(const model::Program& program, std::string name, HostChecks& host)
      : program_(program), name_(std::move(name)), host_(host) {}

  void begin_launch(const model::Launch& launch);
  [[nodiscard]] InBlock begin_block(std::uint64_t index) const;
  /// Returns whether the block wrote the element. `kept` may be null.
  bool finish_block(InBlock block, const std::shared_ptr<KeptBlock>& kept);
  /// After the launch. Gives the block that wrote the element last in it, if that is at hand.
  std::shared_ptr<KeptBlock> settle(const Read& read);

  void host_wrote(std::uint64_t start, std::uint64_t size);
  void freed(std::uint64_t start, std::uint64_t size);

  /// Whether a launch may be left out, because it would do the same as this earlier one.
  [[nodiscard]] bool may_repeat(std::uint32_t earlier) const;
  void repeated(std::uint32_t earlier, std::uint32_t launch);

  [[nodiscard]] std::optional<model::ElementFate> fate() const;

 private:
  struct Candidate {
    model::ElementStore store;
    std::uint64_t accesses = 0;
    std::shared_ptr<KeptBlock> kept;
  };

  /// A name means other bytes whenever the program swaps its buffers.
  struct Place {
    model::ElementFate fate;
    bool is_new = true;                ///< nothing is known of it from before this launch
    std::deque<Candidate> candidates;  ///< of this launch
  };

  void name_place(const model::Element& element);
  Place* place_of(const model::Element& element);
  static void add(Place& place, Candidate candidate);
  std::shared_ptr<KeptBlock> choose_writer(Place& place, const Read& read) const;
  void look_at_unwritten(Place& place, const Read& read);

  const model::Program& program_;
  const std::string name_;
  HostChecks& host_;

  mutable std::mutex mutex_;
  std::deque<Place> places_;
  std::optional<model::ElementFate> answer_;
  bool answer_is_freed_ = false;
  std::set<std::uint64_t> written_regions_;  ///< by earlier launches
  std::vector<bool> wrote_;                  ///< by launch

  // Of the launch under way.
  model::Launch launch_;
  bool launching_ = false;
  std::optional<model::Element> named_;
};

}  // namespace smemlab::check
