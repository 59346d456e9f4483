#include "workbook/store.h"

#include <fmt/format.h>

#include <chrono>
#include <nlohmann/json.hpp>
#include <thread>
#include <utility>

#include "support/files.h"
#include "support/text.h"

namespace smemlab::workbook {
namespace fs = std::filesystem;
namespace {

constexpr int progress_format = 1;

/// Keeps other windows out while a file is read and written back. Creating a folder is atomic on
/// every system. A lock that has outlasted any honest holder was left by a kill, and is broken.
class FolderLock {
 public:
  explicit FolderLock(fs::path path) : path_(std::move(path)) {
    using namespace std::chrono_literals;
    std::error_code cause;
    fs::create_directories(path_.parent_path(), cause);
    // A holder may let go between `create_directory` finding the name taken and looking at it.
    while (!fs::create_directory(path_, cause)) {
      if (cause && cause != std::errc::file_exists) {
        throw Error(
            fmt::format("cannot write in {}: {}", path_.parent_path().string(), cause.message()));
      }
      const auto taken = fs::last_write_time(path_, cause);
      if (!cause && std::chrono::abs(fs::file_time_type::clock::now() - taken) > 3s) {
        fs::remove(path_, cause);
        if (cause)
          throw Error(fmt::format("cannot remove {}: {}", path_.string(), cause.message()));
      }
      std::this_thread::sleep_for(1ms);
    }
  }
  ~FolderLock() {
    std::error_code ignored;
    fs::remove(path_, ignored);
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  fs::path path_;
};

std::optional<LessonProgress> parse_progress(const std::string& text) {
  try {
    const auto json = nlohmann::json::parse(text);
    if (json.at("format") != progress_format) return std::nullopt;
    return LessonProgress{.step = json.at("step"),
                          .finished = json.at("finished"),
                          .answers = json.at("answers"),
                          .hints_shown = json.at("hints_shown"),
                          .solution_shown = json.at("solution_shown"),
                          .exercise_passed = json.at("exercise_passed")};
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

std::string progress_text(const LessonProgress& progress) {
  const nlohmann::json json = {{"format", progress_format},
                               {"step", progress.step},
                               {"finished", progress.finished},
                               {"answers", progress.answers},
                               {"hints_shown", progress.hints_shown},
                               {"solution_shown", progress.solution_shown},
                               {"exercise_passed", progress.exercise_passed}};
  return json.dump(2) + "\n";
}

fs::path set_aside(const fs::path& file) {
  std::error_code cause;
  fs::path aside = unused_name(file, "damaged");
  fs::rename(file, aside, cause);
  if (cause) throw Error(fmt::format("cannot set {} aside: {}", file.string(), cause.message()));
  return aside;
}

}  // namespace

ProgressStore::ProgressStore(fs::path folder) : folder_(std::move(folder)) {}

fs::path ProgressStore::file(const std::string& lesson) const {
  return folder_ / (lesson + ".json");
}

std::optional<LessonProgress> ProgressStore::read(const std::string& lesson) const {
  std::error_code ignored;
  if (!fs::exists(file(lesson), ignored)) return LessonProgress{};
  try {
    return parse_progress(read_file(file(lesson)));
  } catch (const Error&) {
    return std::nullopt;
  }
}

LessonProgress ProgressStore::load(const std::string& lesson) {
  if (const auto progress = read(lesson)) return *progress;
  try {
    return update(lesson, [](LessonProgress&) {});
  } catch (const Error& error) {
    notices_.emplace_back(error.what());
    return {};
  }
}

LessonProgress ProgressStore::update(const std::string& lesson,
                                     const std::function<void(LessonProgress&)>& change) {
  const FolderLock lock(folder_ / (lesson + ".lock"));
  const auto before = read(lesson);
  if (!before) {
    notices_.push_back(fmt::format("Your progress in {} could not be read. It was set aside as {}.",
                                   lesson, set_aside(file(lesson)).string()));
  }
  LessonProgress progress = before.value_or(LessonProgress{});
  change(progress);
  if (progress != before) write_file(file(lesson), progress_text(progress));
  return progress;
}

void ProgressStore::reset(const std::string& lesson) {
  update(lesson, [](LessonProgress& progress) { progress = {}; });
}

std::vector<std::string> ProgressStore::take_notices() { return std::exchange(notices_, {}); }

EditStore::EditStore(fs::path folder) : folder_(std::move(folder)) {}

fs::path EditStore::path(const fs::path& file) const { return folder_ / file; }

Edits EditStore::load(const Lesson& lesson) const {
  Edits edits;
  std::error_code ignored;
  for (const Stage* stage : lesson.all_stages()) {
    for (const fs::path& file : {stage->kernel, stage->host}) {
      if (edits.contains(file) || !fs::is_regular_file(path(file), ignored)) continue;
      std::string text = normalise_text(read_file(path(file)));
      if (text != lesson.source(file)) edits[file] = std::move(text);
    }
  }
  return edits;
}

void EditStore::save(const fs::path& file, const std::string& text) const {
  write_file(path(file), text);
}

void EditStore::reset(const fs::path& file) const {
  std::error_code cause;
  fs::remove(path(file), cause);
  if (cause) throw Error(fmt::format("cannot remove {}: {}", path(file).string(), cause.message()));
}

}  // namespace smemlab::workbook
