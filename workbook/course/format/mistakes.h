#pragma once

#include <string>
#include <utility>
#include <vector>

#include "course/lesson.h"
#include "course/mistake.h"

namespace smemlab::course {

/// Collects the mistakes of one `lesson.md` or playlist, so that its author sees them all at once.
class Mistakes {
 public:
  explicit Mistakes(const Lesson& lesson) : lesson_(lesson.id), file_(lesson.file()) {}
  explicit Mistakes(std::filesystem::path file) : file_(std::move(file)) {}

  void add(std::uint32_t line, std::string message) {
    found_.push_back({lesson_, file_, line, std::move(message)});
  }
  [[nodiscard]] const std::vector<Mistake>& found() const { return found_; }

 private:
  std::string lesson_;
  std::filesystem::path file_;
  std::vector<Mistake> found_;
};

}  // namespace smemlab::course
