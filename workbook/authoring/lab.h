#pragma once

#include <string>
#include <vector>

#include "course/lesson.h"

/// Takes a whole program apart into the files of an exercise.
namespace smemlab::authoring {

struct Lab {
  std::string solution;  ///< the device code, and the definitions that it needs
  std::string starter;   ///< the same with empty kernels, and without what only their bodies need
  std::string host;      ///< all the rest; only the solution has comments
};

/// The file, with each of the others in place of its first include. It empties those that it uses.
std::string as_one_file(const std::filesystem::path& file,
                        std::map<std::filesystem::path, std::string>& unused);

/// The host program with `rand` seeded by an argument `seed=N`; nothing if it doesn't use `rand`.
std::optional<std::string> with_seed(const std::string& host);

/// Throws an `Error` unless the text has a `main` and a kernel.
Lab take_apart(const std::string& text);

/// A host program whose sizes are the macros `TEST_name`.
struct Resizable {
  std::string host;
  course::Values sizes;  ///< as they were
};

/// A size is a whole number from 16 up that is defined once, and that a launch passes to a kernel.
Resizable with_sizes_as_macros(const std::string& host);

}  // namespace smemlab::authoring
