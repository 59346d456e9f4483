#include "gui/state/preferences.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "support/error.h"
#include "support/files.h"

namespace smemlab::gui {
namespace {

using nlohmann::json;

constexpr int format = 1;
constexpr std::array<const char*, 3> emphasis_names{"memory", "source", "details"};

json read(const std::filesystem::path& file) {
  try {
    return json::parse(read_file(file), nullptr, false);
  } catch (const Error&) {
    return {};
  }
}

json member(const json& object, const char* key) {
  return object.contains(key) ? object[key] : json();
}

template <typename Number>
void take(const json& value, Number& target, double least, double most) {
  if (value.is_number() && value >= least && value <= most) target = value.get<Number>();
}

void take(const json& value, std::string& target) {
  if (value.is_string()) target = value.get<std::string>();
}

using Words = std::vector<std::string> RecentProgram::*;
constexpr std::array<std::pair<const char*, Words>, 7> lists_of_a_program{
    {{"files", &RecentProgram::files},
     {"include_folders", &RecentProgram::include_folders},
     {"defines", &RecentProgram::defines},
     {"flags", &RecentProgram::flags},
     {"launches", &RecentProgram::launches},
     {"arguments", &RecentProgram::arguments},
     {"expectations", &RecentProgram::expectations}}};
constexpr std::size_t most_recent_programs = 5;

std::vector<RecentProgram> recent_programs(const json& saved) {
  std::vector<RecentProgram> all;
  for (const json& each : saved.is_array() ? saved : json::array()) {
    RecentProgram program;
    for (const auto& [key, list] : lists_of_a_program) {
      for (const json& word : member(each, key)) take(word, (program.*list).emplace_back());
    }
    take(member(each, "architecture"), program.architecture, model::default_architecture, 255);
    if (!program.files.empty() && all.size() < most_recent_programs)
      all.push_back(std::move(program));
  }
  return all;
}

}  // namespace

RecentProgram RecentProgram::of(const Target& target) {
  const auto whole = [](const std::filesystem::path& path) {
    return std::filesystem::absolute(path).lexically_normal().string();
  };
  const model::Sources& sources = target.sources;
  RecentProgram program{.defines = sources.defines,
                        .flags = sources.flags,
                        .launches = sources.launches,
                        .arguments = target.arguments,
                        .architecture = sources.architecture};
  std::ranges::transform(target.names, std::back_inserter(program.files), whole);
  std::ranges::transform(sources.include_folders, std::back_inserter(program.include_folders),
                         whole);
  for (const model::Expectation& each : target.expectations.list)
    program.expectations.push_back(each.output + "=" +
                                   (each.is_file() ? whole(each.reference) : each.reference));
  return program;
}

Target RecentProgram::target() const {
  Target target{.names = files,
                .sources = {.include_folders = {include_folders.begin(), include_folders.end()},
                            .defines = defines,
                            .architecture = architecture,
                            .flags = flags,
                            .launches = launches},
                .arguments = arguments};
  std::ranges::transform(expectations, std::back_inserter(target.expectations.list),
                         model::Expectation::parse);
  return target;
}

void Preferences::remember(RecentProgram program) {
  std::erase_if(recent, [&](const RecentProgram& each) { return each.files == program.files; });
  recent.insert(recent.begin(), std::move(program));
  recent.resize(std::min(recent.size(), most_recent_programs));
}

void Preferences::zoom_by(int steps) {
  zoom =
      std::clamp((std::round(zoom * 10) + static_cast<float>(steps)) / 10, least_zoom, most_zoom);
}

void Preferences::reset_layout() {
  zoom = 1;
  panes = {};
}

Preferences load_preferences(const std::filesystem::path& file) {
  const json saved = read(file);
  Preferences result;
  if (member(saved, "format") != format) return result;
  take(member(saved, "theme"), result.theme);
  take(member(saved, "zoom"), result.zoom, Preferences::least_zoom, Preferences::most_zoom);
  take(member(saved, "width"), result.width, 640, 8192);
  take(member(saved, "height"), result.height, 360, 8192);
  take(member(saved, "lesson"), result.lesson);
  take(member(saved, "folder"), result.folder);
  take(member(saved, "slides_screen"), result.slides_screen);
  result.recent = recent_programs(member(saved, "recent"));
  result.motion = member(saved, "motion") != false;
  const json panes = member(saved, "panes");
  take(member(panes, "sidebar"), result.panes.sidebar, 0, 1);
  take(member(panes, "lone_source"), result.panes.lone_source, 0, 1);
  for (std::size_t i = 0; i < emphasis_names.size(); ++i) {
    const json shares = member(panes, emphasis_names[i]);
    take(member(shares, "source"), result.panes.rows[i].source, 0, 1);
    take(member(shares, "details"), result.panes.rows[i].details, 0, 1);
  }
  return result;
}

void save_preferences(const std::filesystem::path& file, const Preferences& preferences) {
  if (const json found = member(read(file), "format"); found.is_number() && found > format) return;
  json panes{{"sidebar", preferences.panes.sidebar},
             {"lone_source", preferences.panes.lone_source}};
  for (std::size_t i = 0; i < emphasis_names.size(); ++i) {
    const RowShares& shares = preferences.panes.rows[i];
    panes[emphasis_names[i]] = {{"source", shares.source}, {"details", shares.details}};
  }
  json recent = json::array();
  for (const RecentProgram& program : preferences.recent) {
    json& entry = recent.emplace_back(json{{"architecture", program.architecture}});
    for (const auto& [key, list] : lists_of_a_program) entry[key] = program.*list;
  }
  const json saved{{"format", format},
                   {"theme", preferences.theme},
                   {"zoom", preferences.zoom},
                   {"width", preferences.width},
                   {"height", preferences.height},
                   {"lesson", preferences.lesson},
                   {"folder", preferences.folder},
                   {"motion", preferences.motion},
                   {"slides_screen", preferences.slides_screen},
                   {"recent", recent},
                   {"panes", panes}};
  write_file(file, saved.dump(2, ' ', false, json::error_handler_t::replace) + "\n");
}

}  // namespace smemlab::gui
