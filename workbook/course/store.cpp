#include "course/store.h"

#include <fmt/format.h>

#include <chrono>
#include <nlohmann/json.hpp>
#include <utility>

#include "support/error.h"
#include "support/files.h"
#include "support/folder_lock.h"
#include "support/text.h"

namespace smemlab::course {
namespace fs = std::filesystem;
namespace {

constexpr int progress_format = 1;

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

std::optional<std::size_t> LessonProgress::answer_to(const Step& asking) const {
  auto found = answers.find(asking.id);
  if (found == answers.end()) found = answers.find(asking.title);
  if (found == answers.end())
    found = std::ranges::find(answers, asking.id,
                              [](const auto& entry) { return id_of_title(entry.first); });
  if (found == answers.end() || !asking.question ||
      found->second >= asking.question->answers.size())
    return std::nullopt;
  return found->second;
}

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

Draft EditStore::draft(const fs::path& file) const { return Draft(folder_ / file); }

Draft EditStore::program_draft(const fs::path& file) const {
  const auto named_by = [&](const fs::path& path) {
    return draft("programs" / fs::path(fingerprint(std::array{path.string()})) / path.filename());
  };
  Draft own = named_by(fs::weakly_canonical(fs::absolute(file)));
  // Format 1 named a draft by the path as it was typed, so that `./a.cu` and `a.cu` had one each.
  const Draft typed = named_by(fs::absolute(file));
  if (const Draft::Text text = typed.path() != own.path() ? typed.read() : std::nullopt) {
    own.replace(std::nullopt, text);
    fs::last_write_time(own.path(), fs::last_write_time(typed.path()));
    typed.replace(text, std::nullopt);
  }
  return own;
}

Edits EditStore::load(const Lesson& lesson) const {
  Edits edits;
  for (const Stage* stage : lesson.all_stages()) {
    for (const fs::path& file : {stage->kernel, stage->host}) {
      const Draft::Text text = draft(file).read();
      if (text && text != lesson.source(file)) edits[file] = *text;
    }
  }
  return edits;
}

}  // namespace smemlab::course
