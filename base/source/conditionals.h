#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

/// `#if` and its kin. Lines count from 1.
namespace smemlab::source {

struct Conditional {
  std::vector<std::uint32_t>
      directives;  ///< the lines of its `#if`, each `#else`, and its `#endif`

  bool has_code = false;  ///< beside directives

  [[nodiscard]] bool spans(std::uint32_t line) const {
    return directives.front() <= line && line <= directives.back();
  }
};

/// Those that are closed, but for a guard around the whole file.
std::vector<Conditional> conditionals_of(std::string_view text);

/// The lines of each branch that a build left out of a device function, given the lines from which
/// it has an instruction or a variable. No condition is evaluated, so a branch is left unmarked
/// where those can't tell: in host code, or if it holds only declarations that need no code.
std::vector<std::uint32_t> compiled_out_lines(std::string_view text,
                                              std::vector<std::uint32_t> built);

}  // namespace smemlab::source
