#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "course/draft.h"
#include "course/stage_run.h"
#include "support/folders.h"

/// What a student has done, kept in the user's data folder. Each change is written at once and in
/// one step, and starts from what is on disk, so a kill or a second window loses nothing. A change
/// that can't be written throws an `Error`.
namespace smemlab::course {

struct LessonProgress {
  std::size_t step = 0;   ///< the last one shown, from 0; the lesson may have shrunk since
  bool finished = false;  ///< the last step was reached
  std::map<std::string, std::size_t> answers;  ///< a step's id, and the answer chosen there
  std::size_t hints_shown = 0;
  bool solution_shown = false;
  bool exercise_passed = false;

  /// Also finds one that was stored under the step's title, as in smemlab 1.0.0.
  [[nodiscard]] std::optional<std::size_t> answer_to(const Step& asking) const;

  bool operator==(const LessonProgress&) const = default;
};

class ProgressStore {
 public:
  explicit ProgressStore(std::filesystem::path folder = data_folder() / "progress");

  /// Reads the disk. A damaged file is set aside, and the lesson starts afresh.
  LessonProgress load(const std::string& lesson);

  /// Applies `change` to what is on disk, and returns the result.
  LessonProgress update(const std::string& lesson,
                        const std::function<void(LessonProgress&)>& change);
  void reset(const std::string& lesson);

  /// What the user should be told since the last call, such as where a damaged file went.
  std::vector<std::string> take_notices();

 private:
  [[nodiscard]] std::filesystem::path file(const std::string& lesson) const;

  /// Nothing if the file is damaged.
  [[nodiscard]] std::optional<LessonProgress> read(const std::string& lesson) const;

  std::filesystem::path folder_;
  std::vector<std::string> notices_;
};

/// The user's versions of a lesson's kernels and host programs, the answer to its exercise among
/// them. They are plain files, so an outside editor can change them too. `file` is a
/// `Stage::kernel` or a `Stage::host`.
class EditStore {
 public:
  explicit EditStore(std::filesystem::path folder = data_folder() / "edits");

  [[nodiscard]] Draft draft(const std::filesystem::path& file) const;

  /// The draft of a file that belongs to no lesson.
  [[nodiscard]] Draft program_draft(const std::filesystem::path& file) const;

  /// Reads the disk: every file of the lesson that differs from the shipped one.
  [[nodiscard]] Edits load(const Lesson& lesson) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace smemlab::course
