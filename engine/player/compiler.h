#pragma once

#include <list>

#include "clang/compile.h"
#include "model/script.h"

namespace smemlab::player {

/// Compiles device code with Clang, and keeps the latest results. Not thread-safe.
class Compiler {
 public:
  explicit Compiler(clang::FrontEnd front_end) : front_end_(std::move(front_end)) {}

  /// Throws `model::CompileError`, or `NotDone` with the way to run elsewhere what only nvcc takes.
  model::CompiledCode compile(const clang::DeviceCode& code);

 private:
  clang::FrontEnd front_end_;
  std::list<std::pair<std::string, model::CompiledCode>> latest_;  ///< by key, the last first
};

}  // namespace smemlab::player
