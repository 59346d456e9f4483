#pragma once

#include <string>

#include "check/occurrences.h"

namespace smemlab::check {

/// The phrases that messages are made of, for the first occurrence of one finding.
class Wording {
 public:
  explicit Wording(const Occurrences& occurrences)
      : occurrences_(occurrences),
        facts_(*occurrences.facts),
        program_index_(facts_.program_index) {}

  [[nodiscard]] const Occurrences& occurrences() const { return occurrences_; }
  [[nodiscard]] const LaunchFacts& facts() const { return facts_; }
  [[nodiscard]] const model::Program& program() const { return program_index_.program(); }

  /// The array that an access goes through, or null.
  [[nodiscard]] const model::SharedArray* array(const Part& part) const;

  /// "`tile`"
  [[nodiscard]] std::string array_name(const Part& part) const;

  /// The pointer that the access's line uses in place of the array's name.
  [[nodiscard]] std::optional<Pointers::Pointer> pointer(const Part& part) const;

  /// "`tile[3][17]`", "`weights[3]`"
  [[nodiscard]] std::string element(const Part& part) const;

  /// "tile", "out"; empty if it has no name.
  [[nodiscard]] std::string variable(const Part& part) const;

  /// "thread (0, 2)", or "thread 3 of block 1" where the occurrence has two blocks.
  [[nodiscard]] std::string thread(const Part& part) const;

  /// "line 16", or "line 16 of scan.cuh" in another file than the finding's own access.
  [[nodiscard]] std::string line(model::Location place) const;
  [[nodiscard]] std::string line(const Part& part) const { return line(location(part)); }
  [[nodiscard]] model::Location location(const Part& part) const {
    return program_index_.location(part.line);
  }

  /// "thread 32 reads `before[31]` (line 16)"
  [[nodiscard]] std::string action(const Part& part) const;

  /// "in block 3 of launch 2, "; empty in the program's first block.
  [[nodiscard]] std::string where() const;

  /// Those of the first occurrence's own access, and of the use of its `origin`.
  [[nodiscard]] model::Facts common_facts() const;

  /// Whether the array is an `extern __shared__ float* p`. If so, adds the facts of that.
  bool is_extern_pointer(const Part& part, model::Facts& facts) const;

 private:
  [[nodiscard]] const ElementName& name_outside_shared(const Part& part) const;
  [[nodiscard]] bool has_two_blocks() const {
    return occurrences_.earlier && occurrences_.earlier->block;
  }

  const Occurrences& occurrences_;
  const LaunchFacts& facts_;
  const ProgramIndex& program_index_;
};

/// "reads", "writes" or "atomically updates"
std::string verb(model::EventKind kind);

/// "line 16", or "line 16 of scan.cuh" if `from` is in another file.
std::string line_name(const model::Program& program, model::Location location,
                      model::Location from);

}  // namespace smemlab::check
