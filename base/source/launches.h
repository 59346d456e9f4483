#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/random.h"

/// The text of `--launch` (docs/programs.md).
namespace smemlab::source {

/// `[NAME:]TYPE[N]...[=FILL]`
struct LaunchBuffer {
  std::string variable;  ///< its NAME, or one that no user has
  std::string shown;     ///< its NAME, or its parameter's
  std::string type;
  std::vector<std::string> sizes;  ///< C++ expressions
  std::string fill;
  std::size_t launch = 0;  ///< the first that has it
};

struct LaunchCall {
  std::string head;                    ///< all before the arguments
  std::string function;                ///< all before `<<<`
  std::vector<std::string> shape;      ///< between `<<<` and `>>>`; empty without them
  std::vector<std::string> arguments;  ///< C++ expressions, with buffers' variables
  /// For each argument that is a buffer and nothing else, which one.
  std::vector<std::optional<std::size_t>> buffers;
};

struct Launches {
  std::vector<LaunchBuffer> buffers;
  std::vector<LaunchCall> calls;
};

/// Throws an `Error` for a malformed one.
Launches read_launches(const std::string& source, std::span<const std::string> launches);

/// The numbers of a buffer whose fill is no file. A run's buffers share `random`, which starts
/// at 1.
void fill_launch_buffer(std::string_view fill, Random& random, std::span<double> values);

/// A guess at a launch of the source's `solve`, or else of its first kernel. Empty if it has
/// neither.
std::string suggest_launch(const std::string& source);

}  // namespace smemlab::source
