#pragma once

#include <array>
#include <unordered_map>

#include "formula/terms.h"

namespace smemlab::sim {

/// The term that each byte of some memory is a part of.
class TermMemory {
 public:
  void store(std::uint64_t address, unsigned size, formula::TermId term);
  /// Whether any of the bytes has been stored to. They must be aligned.
  [[nodiscard]] bool has(std::uint64_t address, unsigned size) const;
  /// What the aligned bytes hold, which is `bits`. `unknown(offset, size)` gives the term of some
  /// that were never stored to.
  formula::TermId load(formula::TermGraph& graph, std::uint64_t address, unsigned size,
                       std::uint64_t bits,
                       const std::function<formula::TermId(unsigned, unsigned)>& unknown) const;

  [[nodiscard]] std::uint64_t bytes() const { return pages_.size() * page_size; }
  void clear() { pages_.clear(); }

  template <typename Visit>
  void for_each_term(Visit&& visit) {
    for (auto& [number, page] : pages_) {
      for (Byte& byte : page) visit(byte.term);
    }
  }

 private:
  static constexpr unsigned page_size = 32;

  struct Byte {
    formula::TermId term = 0;
    std::uint8_t offset = 0;  ///< within the term
    bool is_stored = false;
  };

  std::unordered_map<std::uint64_t, std::array<Byte, page_size>> pages_;
};

}  // namespace smemlab::sim
