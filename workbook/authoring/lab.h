#pragma once

#include <string>
#include <vector>

#include "course/lesson.h"

/// Takes a whole program apart into the files of an exercise.
namespace smemlab::authoring {

struct Lab {
  std::string solution;  ///< the device code, and the definitions that it needs
  std::string starter;   ///< the same with empty kernels, and without what only their bodies need
  std::string host;      ///< all the rest
};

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
