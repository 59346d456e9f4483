#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "sim/decode/flow.h"
#include "sim/op.h"

namespace smemlab::sim {

/// Where a function writes and reads each of its registers and `.param` variables.
class Dataflow {
 public:
  Dataflow(const ptx::Function& function, const std::vector<BasicBlock>& blocks);

  /// The names that can be read before they are assigned, in order of appearance. That includes
  /// those that are no registers, and are never assigned.
  [[nodiscard]] const std::vector<std::string_view>& unassigned() const { return unassigned_; }

  /// Whether one instruction, or the call, gives the name every value that is read from it.
  [[nodiscard]] bool written_once(std::string_view name) const;

  /// Whether the name only carries one instruction's result to one other, and is no source
  /// variable.
  [[nodiscard]] bool is_temporary(std::string_view name) const;

  [[nodiscard]] Fate fate(const ptx::Instruction& instruction) const;

  /// A register, and then those that its value is moved to, nearest first.
  [[nodiscard]] std::vector<std::string_view> copies_of(std::string_view name) const;
  /// Whether a register is never only a piece of a vector or of a struct that is passed.
  [[nodiscard]] bool is_read_whole(std::string_view name) const;

 private:
  struct Uses {
    unsigned writes = 0;
    bool is_result = false;
    bool is_watched = false;
    std::vector<const ptx::Instruction*> readers;
    std::vector<std::size_t> assigned_in;  ///< blocks, in order
    std::vector<std::size_t> needed_by;    ///< blocks that read it before they assign it
  };

  [[nodiscard]] bool has_destination(const ptx::Instruction& instruction) const;
  [[nodiscard]] bool assigns_whole(const ptx::Instruction& instruction) const;
  Uses& uses_of(std::string_view name);
  Uses& note_read(std::string_view name, std::size_t block);
  void note(const ptx::Instruction& instruction, std::size_t block);
  void find_unassigned(const ptx::Function& function, const std::vector<BasicBlock>& blocks);
  [[nodiscard]] Fate fate(const ptx::Instruction& instruction, unsigned& steps_left) const;

  std::unordered_map<std::string_view, std::uint64_t> parameter_sizes_;
  std::unordered_map<std::string_view, Uses> uses_;
  std::vector<std::string_view> names_;
  std::vector<std::string_view> unassigned_;
};

}  // namespace smemlab::sim
