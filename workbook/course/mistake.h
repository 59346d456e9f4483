#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace smemlab::course {

/// Something wrong with a lesson, for its author.
struct Mistake {
  std::string lesson;  ///< its id
  std::filesystem::path file;
  std::uint32_t line = 1;
  std::string message;

  /// "pack/lessons/scan/lesson.md:12: unknown key `titel`"
  [[nodiscard]] std::string text() const {
    return file.string() + ":" + std::to_string(line) + ": " + message;
  }
};

}  // namespace smemlab::course
