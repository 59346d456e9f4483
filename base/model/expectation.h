#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// What a program's outputs should be, and what became of the comparison.
namespace smemlab::model {

/// `--expect C=ref`
struct Expectation {
  std::string output;     ///< a kernel's parameter, or a `__device__` variable
  std::string reference;  ///< a variable of the host's, or a `.npy` file

  /// Throws an `Error` that shows the form.
  static Expectation parse(std::string_view text);

  [[nodiscard]] std::string text() const { return output + "=" + reference; }
  [[nodiscard]] bool is_file() const { return reference.ends_with(".npy"); }

  bool operator==(const Expectation&) const = default;
};

struct Expectations {
  std::vector<Expectation> list;
  /// A float may be off by this share of its expected size, plus a tenth of it of the largest one.
  double tolerance = 1e-4;

  /// As `check` takes them.
  [[nodiscard]] std::vector<std::string> options() const;
};

struct ComparedOutput {
  Expectation expectation;
  std::uint64_t elements = 0;
  std::uint64_t wrong = 0;
};

struct OutputChecks {
  std::vector<ComparedOutput> compared;
  std::vector<Expectation> offered;  ///< where none was asked for; the likeliest first
  bool is_against_version = false;   ///< of the same program, so either may be the wrong one
};

}  // namespace smemlab::model
