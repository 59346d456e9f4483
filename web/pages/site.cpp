#include "pages/site.h"

#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <mutex>
#include <nlohmann/json.hpp>

#include "pages/markup.h"
#include "support/files.h"
#include "support/folders.h"
#include "support/parallel.h"

namespace smemlab::web {
namespace {

namespace fs = std::filesystem;

/// By which a browser knows that what it keeps for working offline is whole, and of one export.
std::string list_of(const std::map<std::string, std::string>& files) {
  nlohmann::json list;
  for (const auto& [path, bytes] : files) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
    list[path] = fmt::format("{:02x}", fmt::join(digest, ""));
  }
  return json_text(list);
}

}  // namespace

const FileKind site_part{"a part of a site", "", [](std::string_view /*start*/) { return true; }};

std::map<std::string, std::string> site_files(const runs::Runs& runs,
                                              const course::Catalogue& catalogue,
                                              const model::Settings& settings, bool solutions,
                                              const Job& job) {
  const fs::path parts = share_folder() / "web" / "site";
  const bool has_engine = fs::exists(parts / "engine.js");
  const bool has_kits = has_engine && runs.machine(settings.device).compiles();
  std::map<std::string, std::string> files{{"index.html", course_page(catalogue, has_engine)}};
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
              });
  if (!has_engine) return files;
  files["playground.html"] = playground_page();
  for (const fs::directory_entry& part : fs::recursive_directory_iterator(parts)) {
    if (part.is_regular_file()) files[part.path().lexically_relative(parts)] = read_file(part);
  }
  files["files.json"] = list_of(files);
  return files;
}

}  // namespace smemlab::web
