#pragma once

#include <string_view>
#include <vector>

#include "model/program.h"
#include "support/text.h"

namespace smemlab::replay {

/// A program's source text by location. The program must outlive it.
class SourceLines {
 public:
  explicit SourceLines(const model::Program& program) {
    for (const model::SourceFile& file : program.files) files_.push_back(split_lines(file.text));
  }

  /// Without the space around it; empty if there is no such line.
  [[nodiscard]] std::string_view at(model::Location location) const {
    if (!location.known() || location.line - 1 >= files_[location.file].size()) return {};
    return trim(files_[location.file][location.line - 1]);
  }

 private:
  std::vector<std::vector<std::string_view>> files_;
};

}  // namespace smemlab::replay
