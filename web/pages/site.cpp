#include "pages/site.h"

#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <mutex>
#include <nlohmann/json.hpp>

#include "pages/markup.h"
#include "pages/page.h"
#include "support/files.h"
#include "support/folders.h"
#include "support/parallel.h"

namespace smemlab::web {
namespace {

namespace fs = std::filesystem;

constexpr const char* list_file = "files.json";

std::string digest_of(const std::string& bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

/// By which a browser knows that what it keeps for working offline is whole, and of one export.
std::string list_of(const std::map<std::string, std::string>& files) {
  nlohmann::json list;
  for (const auto& [path, bytes] : files) list[path] = digest_of(bytes);
  return json_text(list);
}

}  // namespace

const FileKind site_part{"a part of a site", "", [](std::string_view /*start*/) { return true; }};

Site make_site(const runs::Runs& runs, const course::Catalogue& catalogue,
               const model::Settings& settings, bool solutions, const Job& job) {
  const fs::path parts = share_folder() / "web" / "site";
  const bool has_engine = fs::exists(parts / "engine.js");
  const bool has_kits = has_engine && runs.machine(settings.device).compiles();
  std::map<std::string, std::string> files{{"index.html", course_page(catalogue, has_engine)}};
  std::set<std::string> notes;
  if (!has_kits) {
    notes.insert("The lessons only show their runs. " +
                 (has_engine
                      ? runs.machine(settings.device).needs_toolkit("Preparing them for edits")
                      : "This smemlab was built without its engines."));
  } else if (compiler_attribute().empty()) {
    notes.insert(
        "Students can't edit or check: this smemlab, as the wheel's, has no compiler for "
        "browsers.");
  }
  std::mutex mutex;
  in_parallel(catalogue.lessons.size(), settings.jobs, "writing the lessons", job,
              [&](std::size_t index, const Job& quiet) {
                const course::Lesson& lesson = catalogue.lessons[index];
                KitWriter writer(runs, lesson, quiet);
                std::map<std::string, std::string> own{
                    {file_name(lesson), lesson_page(runs, lesson, settings,
                                                    {.in_course = true,
                                                     .solutions = solutions,
                                                     .kit = has_kits ? &writer : nullptr},
                                                    quiet)}};
                if (has_kits) own[kit_name(lesson)] = model::compress_well(writer.kit().bytes());
                const std::scoped_lock lock(mutex);
                files.merge(own);
                if (!writer.obstacle().empty())
                  notes.insert(fmt::format("A browser can't judge the exercise of {}: {}.",
                                           lesson.id, writer.obstacle()));
              });
  if (!has_engine) return {std::move(files), std::move(notes)};
  files["playground.html"] = playground_page();
  for (const fs::directory_entry& part : fs::recursive_directory_iterator(parts)) {
    if (part.is_regular_file()) files[part.path().lexically_relative(parts)] = read_file(part);
  }
  files[list_file] = list_of(files);
  return {std::move(files), std::move(notes)};
}

std::vector<LeftOver> left_over(const fs::path& folder,
                                const std::map<std::string, std::string>& files) {
  if (!fs::is_directory(folder)) return {};
  const auto list = nlohmann::json::parse(
      fs::exists(folder / list_file) ? read_file(folder / list_file) : "", nullptr, false);
  std::vector<LeftOver> found;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (!entry.is_regular_file() || !name.starts_with("lesson-") || files.contains(name)) continue;
    found.push_back(
        {entry.path(), list.contains(name) && list[name] == digest_of(read_file(entry))});
  }
  return found;
}

}  // namespace smemlab::web
