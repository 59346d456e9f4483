#pragma once

#include "runtime/expect/outputs.h"
#include "runtime/expect/references.h"
#include "runtime/protocol.h"

namespace smemlab::runtime {

/// Compares what the host received with what `--expect` names, or else offers what it could name.
/// For the thread that holds the session's lock.
class OutputJudge {
 public:
  OutputJudge(const Setup& setup, Reporter& reporter, Memory& memory, HostWatch& watch,
              const model::Program& program)
      : wanted_(setup.expectations),
        sends_outputs_(setup.second_looks.buffers),
        reporter_(reporter),
        program_(program),
        outputs_(wanted_, sends_outputs_),
        references_(wanted_, memory, watch) {}

  [[nodiscard]] Outputs& outputs() { return outputs_; }

  void uploaded(Address from) { references_.note_copy(from); }
  void fetched(std::span<const ArrivedRow> rows);
  /// Of the heap or of the runtime; it is still there.
  void freeing(Address start, std::uint64_t size);
  /// One of the program's functions is about to return. Gives whether it has a reference.
  bool leaving(std::uint64_t code);
  /// At the program's end.
  void judge();

 private:
  struct Expected {
    const model::Numbers* values = nullptr;
    std::uint64_t row_length = 0;  ///< in numbers
  };

  void look_if_cheap();
  void send_other_outputs();
  [[nodiscard]] model::NumberLayout layout_of(const Output& output) const;
  [[nodiscard]] const Output& output_for(const model::Expectation& expectation) const;
  [[nodiscard]] Expected reference_for(const model::Expectation& expectation,
                                       const Output& output) const;
  [[nodiscard]] model::ComparedOutput compare(const model::Expectation& expectation);
  [[nodiscard]] std::vector<const Reference*> candidates_for(const Output& output) const;
  [[nodiscard]] std::vector<model::Expectation> offers() const;

  const model::Expectations& wanted_;
  const bool sends_outputs_;
  Reporter& reporter_;
  const model::Program& program_;
  const std::filesystem::path directory_ = std::filesystem::current_path();  ///< at the start
  Outputs outputs_;
  References references_;
  std::map<std::uint64_t, bool> declares_reference_;  ///< by a function's code
  std::uint64_t fewest_fetched_ = UINT64_MAX;         ///< numbers, of any output
  unsigned cheap_looks_ = 0;
  unsigned looks_before_frees_ = 0;
};

}  // namespace smemlab::runtime
