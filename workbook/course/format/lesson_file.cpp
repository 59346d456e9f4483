#include "course/format/lesson_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace smemlab::course {
namespace {

constexpr std::uintmax_t max_lesson_bytes = std::uintmax_t{256} * 1024;

void parse(const std::string& text, Lesson& lesson, Mistakes& mistakes, Reading reading) {
  const LessonParts parts = split_lesson(text);
  const auto toml = parse_toml(parts.front_matter, 2, mistakes);
  if (!toml) return;
  const auto format = std::ranges::find(toml->items, "format", &Toml::key);
  if (format != toml->items.end() && format->kind == Toml::Kind::integer && format->number != 1) {
    mistakes.add(format->line,
                 fmt::format("this smemlab reads lessons of format 1, not {}", format->number));
    return;
  }
  read_front_matter(*toml, lesson, mistakes, reading);
  if (reading == Reading::heading) return;
  read_steps(parse_markdown(parts.body, parts.body_line, mistakes, lesson.file().parent_path()),
             lesson, mistakes);
}

template <typename LookUp>
auto look_up(const Table& table, std::string_view key, LookUp find) -> decltype(find()) {
  try {
    return find();
  } catch (const Error& error) {
    table.complain(key, error.what());
    return nullptr;
  }
}

}  // namespace

std::string read_lesson_text(const Lesson& lesson) {
  std::error_code missing;
  if (std::filesystem::file_size(lesson.file(), missing) > max_lesson_bytes && !missing)
    throw Error("a lesson file may hold at most 256 KB");
  return with_plain_spaces(normalise_text(read_file(lesson.file())));
}

LessonParts split_lesson(std::string_view text) {
  const auto lines = split_lines(text);
  const auto is_fence = [](std::string_view line) { return trim(line) == "+++"; };
  if (lines.empty() || !is_fence(lines.front())) {
    throw Error("a lesson starts with a `+++` line, and then its front matter");
  }
  const auto closing = std::find_if(lines.begin() + 1, lines.end(), is_fence);
  if (closing == lines.end()) throw Error("the front matter has no closing `+++` line");
  return {{lines[1].begin(), closing->begin()},
          {closing->end(), text.end()},
          static_cast<std::uint32_t>(closing - lines.begin()) + 1};
}

std::optional<Lesson> read_lesson(const std::filesystem::path& root, const std::string& id,
                                  std::vector<Mistake>& mistakes, Reading reading) {
  Lesson lesson{.id = id, .root = root};
  Mistakes own(lesson);
  if (!is_id(id))
    own.add(1, "a lesson's folder is named in lower-case letters, digits and hyphens");
  try {
    parse(read_lesson_text(lesson), lesson, own, reading);
  } catch (const Error& error) {
    own.add(1, error.what());
  }
  if (own.found().empty()) return lesson;
  const auto first = mistakes.insert(mistakes.end(), own.found().begin(), own.found().end());
  std::ranges::stable_sort(first, mistakes.end(), {}, &Mistake::line);
  return std::nullopt;
}

void read_schedule(const Table& table, SceneSpec& scene) {
  if (const auto index = table.one_of("schedule", model::schedule_names)) {
    scene.schedule = static_cast<model::Schedule>(*index);
  }
  const std::int64_t seed = table.integer("seed", static_cast<std::int64_t>(scene.seed));
  if (seed < 0) table.complain("seed", "`seed` cannot be negative");
  scene.seed = static_cast<std::uint64_t>(seed);
}

Values read_set(const Table& table, const Lesson& lesson) {
  Values values = table.integers(table.find("set", Toml::Kind::table));
  std::erase_if(values, [&](const auto& entry) {
    return known_parameter(table, "set", entry.first, lesson) == nullptr;
  });
  return values;
}

const Stage* known_stage(const Table& table, std::string_view key, const std::string& id,
                         const Lesson& lesson) {
  return look_up(table, key, [&] { return &lesson.stage(id); });
}

const Parameter* known_parameter(const Table& table, std::string_view key, const std::string& name,
                                 const Lesson& lesson) {
  return look_up(table, key, [&] { return &lesson.parameter(name); });
}

void check_allowed(const Table& table, std::string_view key, const Parameter& parameter,
                   std::int64_t value) {
  if (parameter.allows(value)) return;
  table.complain(
      key, fmt::format("{} cannot be {}; it takes {}", parameter.name, value, parameter.allowed()));
}

bool is_id(std::string_view text) {
  return !text.empty() && text.front() != '-' &&
         text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string_view::npos;
}

bool is_identifier(std::string_view text) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto is_word = [&](char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  };
  return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_word);
}

}  // namespace smemlab::course
