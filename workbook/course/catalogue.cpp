#include "course/catalogue.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "course/format/lesson_file.h"
#include "course/glossary.h"
#include "support/error.h"
#include "support/folders.h"
#include "support/text.h"

namespace smemlab::course {
namespace fs = std::filesystem;
namespace {

/// What a folder holds, by name, without hidden entries. Empty if it can't be read.
std::vector<fs::path> entries(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure), end; !failure && entry != end;
       entry.increment(failure)) {
    if (!entry->path().filename().string().starts_with('.')) paths.push_back(entry->path());
  }
  std::ranges::sort(paths);
  return paths;
}

Catalogue read_lessons(const fs::path& root, Reading reading = Reading::whole) {
  Catalogue pack;
  std::error_code ignored;
  for (const fs::path& folder : entries(root / "lessons")) {
    if (!fs::is_directory(folder, ignored)) continue;
    if (auto lesson = read_lesson(root, folder.filename().string(), pack.mistakes, reading)) {
      pack.lessons.push_back(std::move(*lesson));
    }
  }
  std::ranges::stable_sort(pack.lessons, {}, &Lesson::order);
  if (reading == Reading::heading) return pack;
  Glossary glossary;
  if (root != share_folder()) read_glossary(share_folder(), glossary, pack.mistakes);
  read_glossary(root, glossary, pack.mistakes);
  for (Lesson& lesson : pack.lessons) explain_terms(lesson, glossary);
  return pack;
}

Catalogue with_packs(Catalogue all, const std::vector<fs::path>& packs) {
  for (const fs::path& root : packs) all.add(load_pack(root));
  return all;
}

}  // namespace

const Lesson* Catalogue::find(std::string_view id) const {
  const auto found = std::ranges::find(lessons, id, &Lesson::id);
  return found == lessons.end() ? nullptr : &*found;
}

const Lesson& Catalogue::at(std::string_view id) const {
  if (const Lesson* lesson = find(id)) return *lesson;
  std::vector<std::string> lines;
  for (const Mistake& mistake : mistakes) {
    if (mistake.lesson == id) lines.push_back(mistake.text());
  }
  if (!lines.empty()) {
    throw Error(fmt::format("the lesson {} has {}:\n{}", id, counted(lines.size(), "mistake"),
                            fmt::join(lines, "\n")));
  }
  for (const Lesson& lesson : lessons) lines.push_back(lesson.id);
  throw Error(
      fmt::format("there is no lesson `{}`; the lessons are {}", id, fmt::join(lines, ", ")));
}

const Lesson* Catalogue::teaching(const model::Finding& finding) const {
  const Lesson* general = nullptr;
  for (const Lesson& lesson : lessons) {
    if (std::ranges::count(lesson.teaches, finding.kind) == 0) continue;
    if (lesson.causes && std::ranges::count(*lesson.causes, finding.cause) != 0) return &lesson;
    if (general == nullptr && !lesson.causes) general = &lesson;
  }
  return finding.space == model::Space::shared ? general : nullptr;
}

void Catalogue::add(const Catalogue& pack) {
  // A broken replacement hides the lesson too, or its author would look at the wrong one.
  const auto replaced = [&](const std::string& id) {
    return pack.find(id) != nullptr || std::ranges::count(pack.mistakes, id, &Mistake::lesson) > 0;
  };
  std::erase_if(lessons, [&](const Lesson& lesson) { return replaced(lesson.id); });
  std::erase_if(mistakes, [&](const Mistake& mistake) { return replaced(mistake.lesson); });
  lessons.insert(lessons.end(), pack.lessons.begin(), pack.lessons.end());
  mistakes.insert(mistakes.end(), pack.mistakes.begin(), pack.mistakes.end());
}

Catalogue load_pack(const fs::path& root) {
  std::error_code ignored;
  if (!fs::is_directory(root / "lessons", ignored)) {
    throw Error(fmt::format("{} is no lesson pack: it has no `lessons` folder", root.string()));
  }
  return read_lessons(root);
}

Catalogue load_catalogue(const std::vector<fs::path>& packs) {
  return with_packs(read_lessons(share_folder()), packs);
}

// A pack's lesson is read whole, so that none with a mistake is recommended.
Catalogue load_headings(const std::vector<fs::path>& packs) {
  return with_packs(read_lessons(share_folder(), Reading::heading), packs);
}

std::string pack_stamp(const std::vector<fs::path>& packs) {
  std::vector<std::string> parts;
  const auto add = [&](const fs::path& file) {
    std::error_code ignored;
    if (!fs::is_regular_file(file, ignored)) return;
    parts.push_back(fmt::format("{} {} {}", file.string(), fs::file_size(file, ignored),
                                fs::last_write_time(file, ignored).time_since_epoch().count()));
  };
  for (const fs::path& root : packs) {
    for (const char* top : {"lessons", "kernels"}) {
      for (const fs::path& entry : entries(root / top)) {
        add(entry);
        std::ranges::for_each(entries(entry), add);
      }
    }
  }
  return fingerprint(parts);
}

}  // namespace smemlab::course
