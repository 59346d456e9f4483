#include "course/playlist.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "course/format/table.h"
#include "support/error.h"
#include "support/files.h"
#include "support/folders.h"
#include "support/text.h"

namespace smemlab::course {
namespace {

constexpr std::int64_t playlist_format = 1;
constexpr std::uint64_t largest_playlist = 1 << 20;

std::filesystem::path playlist_file(const std::filesystem::path& name) {
  const std::filesystem::path built_in =
      share_folder() / "assets" / "playlists" / (name.string() + ".toml");
  std::error_code ignored;
  const bool is_built_in = !name.has_parent_path() &&
                           !std::filesystem::is_regular_file(name, ignored) &&
                           std::filesystem::exists(built_in, ignored);
  return is_built_in ? built_in : name;
}

/// A step's number or id, "rule" or "exercise".
std::optional<std::size_t> slide_named(const Toml& name, const Lesson& lesson) {
  if (name.kind == Toml::Kind::integer && name.number >= 1 &&
      name.number <= std::ssize(lesson.steps))
    return name.number - 1;
  if (name.kind != Toml::Kind::text) return std::nullopt;
  if (const auto step = std::ranges::find(lesson.steps, name.text, &Step::id);
      step != lesson.steps.end())
    return step - lesson.steps.begin();
  if (name.text == "rule") return lesson.steps.size();
  if (name.text == "exercise" && lesson.exercise) return lesson.exercise_slide();
  return std::nullopt;
}

void add_slides(const Table& table, const Lesson& lesson, Playlist& playlist) {
  if (!table.has("steps")) {
    for (std::size_t slide = 0; slide <= lesson.steps.size(); ++slide)
      playlist.entries.push_back({lesson.id, slide});
    return;
  }
  const Toml* names = table.find("steps", Toml::Kind::list);
  if (names == nullptr) return;
  if (names->items.empty()) table.complain("steps", "name a step, or leave `steps` out for all");
  for (const Toml& name : names->items) {
    if (const auto slide = slide_named(name, lesson)) {
      playlist.entries.push_back({lesson.id, *slide});
      continue;
    }
    std::vector<std::string> ids(lesson.steps.size());
    std::ranges::transform(lesson.steps, ids.begin(), &Step::id);
    ids.emplace_back("rule");
    if (lesson.exercise) ids.emplace_back("exercise");
    table.mistakes().add(
        name.line,
        fmt::format("{} has no step `{}`; give a number from 1 to {}, or one of {}", lesson.id,
                    name.kind == Toml::Kind::integer ? std::to_string(name.number) : name.text,
                    lesson.steps.size(), fmt::join(ids, ", ")));
  }
}

Playlist read_playlist(const Toml& toml, const Catalogue& catalogue, Mistakes& mistakes) {
  const Table file(toml, {"format", "lesson"}, {}, mistakes);
  if (file.integer("format", playlist_format) != playlist_format)
    file.complain("format", fmt::format("this smemlab reads format {}", playlist_format));
  Playlist playlist;
  for (const Toml* entry : file.list("lesson", Toml::Kind::table)) {
    const Table table(*entry, {"id"}, {"steps"}, mistakes);
    try {
      if (table.has("id")) add_slides(table, catalogue.at(table.text("id")), playlist);
    } catch (const Error& unknown) {
      table.complain("id", unknown.what());
    }
  }
  if (playlist.entries.empty() && mistakes.found().empty())
    file.complain("lesson", "a playlist needs a [[lesson]]");
  return playlist;
}

}  // namespace

Playlist load_playlist(const std::filesystem::path& name, const Catalogue& catalogue) {
  const std::filesystem::path file = playlist_file(name);
  Mistakes mistakes(file);
  const auto toml = parse_toml(normalise_text(read_file(file, largest_playlist)), 1, mistakes);
  Playlist playlist = toml ? read_playlist(*toml, catalogue, mistakes) : Playlist();
  if (mistakes.found().empty()) return playlist;
  std::vector<std::string> lines(mistakes.found().size());
  std::ranges::transform(mistakes.found(), lines.begin(), &Mistake::text);
  throw Error(fmt::format("the playlist has {}:\n{}", counted(lines.size(), "mistake"),
                          fmt::join(lines, "\n")));
}

}  // namespace smemlab::course
