#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "model/numbers.h"

namespace smemlab::toolchain {

/// A variable of the host program, from its debug info. Addresses count from the executable's base.
struct HostVariable {
  // The code of its function; both zero for a static variable.
  std::uint64_t code_start = 0;
  std::uint64_t code_end = 0;
  std::int64_t place = 0;  ///< its address, or its distance from its frame's base
  std::uint64_t size = 0;
  std::string name;

  enum class Holds : std::uint8_t {
    values,
    pointer,  ///< to the values, in its first word
    vector,   ///< pointers to their start and their end, in its first two words
  };
  Holds holds = Holds::values;
  model::NumberLayout layout;    ///< of those values
  std::uint64_t row_length = 0;  ///< of an array of arrays, in elements
};

/// Those with one place and a known size. An optimiser lets variables share places, so of optimised
/// code only the static ones are wanted.
std::vector<HostVariable> read_host_variables(const std::filesystem::path& executable,
                                              bool only_static);

std::string encode(const std::vector<HostVariable>& variables);
std::vector<HostVariable> decode_host_variables(const std::string& bytes);

}  // namespace smemlab::toolchain
