#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/program.h"

namespace smemlab::model {

/// How one number of a buffer was made, in the user's names (docs/views.md#formulas).
struct Formula {
  struct Writer {
    std::uint32_t launch = 0;
    std::uint64_t block = 0;
    std::string who;  ///< "thread (12, 9) of block (0, 0)"
    Location location;
  };
  /// Neighbouring bytes of global or constant memory.
  struct Source {
    std::uint64_t address = 0;
    std::uint64_t size = 0;
  };

  std::optional<Writer> writer;  ///< nothing if no kernel was seen to write the number
  /// "= Σ A[9][k] · B[k][12] for k = 0 … 31". A later one that starts with "=" says the same in
  /// what earlier launches were given, and one that starts with "where" gives a name its meaning.
  std::vector<std::string> lines;
  std::vector<std::string> notes;    ///< sentences; `code` stands in backticks
  std::vector<std::string> through;  ///< the shared arrays that its values passed
  std::vector<Location> locations;   ///< where its writer's launch worked it out
  std::vector<Source> sources;       ///< of its first line, in order
};

/// How much of a formula is told where no folding fits.
enum class Terms : std::uint8_t { first, all };

}  // namespace smemlab::model
