#pragma once

#include <array>
#include <vector>

#include "model/replay.h"

namespace smemlab::sim {

/// Where the four bytes of a register, or of a word of the stack, come from.
struct WordSources {
  std::uint32_t set : 28 = 0;  ///< one of `SourceSets`; if `is_mixed`, the number of its mixture
  /// If not zero, `set` is one load of so many bytes, and the word starts with those very bytes.
  std::uint32_t copied : 3 = 0;
  std::uint32_t is_mixed : 1 = 0;  ///< its bytes have sources of their own

  bool operator==(const WordSources&) const = default;
};

/// Makes the sets of a replay. They have numbers of their own until `renumber`.
class SourceSets {
 public:
  using Set = std::uint32_t;

  /// Adds its slices and joins to `replay`, which must outlive it.
  explicit SourceSets(model::Replay& replay) : replay_(replay) {}

  static Set logged_load(model::AccessId load) { return load + 1; }
  Set add(const model::ConstantLoad& load);
  /// `load` is one load, or a slice of one.
  Set slice(Set load, unsigned offset, unsigned size);
  Set join(Set one, Set other);

  /// All that a word is made of.
  Set whole(WordSources word);
  /// Some of a word's bytes, moved to its start.
  WordSources bytes_of(WordSources word, unsigned offset, unsigned size);
  /// A word in which some bytes are replaced by the first ones of `with`.
  WordSources replaced(WordSources word, unsigned offset, unsigned size, WordSources with);

  [[nodiscard]] std::size_t records() const {
    return replay_.joins.size() + replay_.slices.size() + replay_.constant_loads.size() +
           mixtures_.size();
  }

  /// Gives every set in the replay its `model::SourceSet`. Nothing may be added after that.
  void renumber();

 private:
  using Mixture = std::array<WordSources, 4>;

  WordSources mixed(const Mixture& bytes);

  model::Replay& replay_;
  std::vector<Mixture> mixtures_;
};

}  // namespace smemlab::sim
