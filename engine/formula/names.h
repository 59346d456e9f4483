#pragma once

#include <map>
#include <set>

#include "formula/terms.h"
#include "model/launch.h"

namespace smemlab::formula {

/// What the terms of a graph refer to.
struct Names {
  const model::Program& program;
  std::map<std::uint32_t, model::Launch> launches;  ///< by index; the last made the value
  /// Buffers, by launch and index, of which the formula has a value that was replaced since.
  std::set<std::pair<std::uint32_t, std::uint32_t>> changed;

  [[nodiscard]] const model::Launch& last_launch() const { return launches.rbegin()->second; }
  [[nodiscard]] const model::Buffer& buffer_of(const Term& element) const {
    return launches.at(element.operands[2]).buffers.at(element.operands[0]);
  }
  /// "in", or "in@1" for what launch 1 calls so, if by now that name means other values.
  [[nodiscard]] std::string buffer_name(const Term& element) const;
  /// Of an element, an argument, an unset variable or a cell of shared memory.
  [[nodiscard]] std::string of(const Term& term) const;
  /// As its declared type has it.
  [[nodiscard]] std::string value_of(const Term& term) const;
};

inline std::int32_t offset_of(const Term& element) {
  return static_cast<std::int32_t>(element.operands[1]);
}

}  // namespace smemlab::formula
