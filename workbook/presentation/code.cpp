#include "presentation/code.h"

#include <algorithm>
#include <map>

#include "scene/views.h"
#include "source/conditionals.h"

namespace smemlab::presentation {
namespace {

using source::ExcerptRow;

source::Version lit_version(const course::SceneSpec& scene, std::string text) {
  std::vector<std::uint32_t> lit = scene.lines_in(text);
  return {std::move(text), std::move(lit)};
}

void mark_compiled_out(source::Version& version, const SharedTrace& trace) {
  if (!trace) return;
  const auto& files = trace->program.files;
  const auto file = std::ranges::find(files, version.text, &model::SourceFile::text);
  if (file != files.end())
    version.compiled_out = version_of(trace->program, file - files.begin()).compiled_out;
}

bool has_lit_lines(const CodeFile& file) {
  return !file.before.lit.empty() || !file.after.lit.empty();
}

}  // namespace

Code code_of(const Slide& slide, const SourceReader& read, std::span<const SharedTrace> traces) {
  const course::SceneSpec& scene = slide.scene;
  if (slide.kind == Slide::Kind::exercise || (!scene.has_picture && scene.lines.empty())) return {};
  const course::Stage& left = slide.lesson->stage(scene.left);
  // A step that hides its right side shows the same code before and after the reveal.
  const course::Stage& right =
      scene.right.empty() || scene.hide_right ? left : slide.lesson->stage(scene.right);
  CodeFile kernel{"", lit_version(scene, read(left.kernel)),
                  lit_version(scene, read(right.kernel))};
  if (!traces.empty()) {
    mark_compiled_out(kernel.before, traces.front());
    mark_compiled_out(kernel.after, &right == &left ? traces.front() : traces.back());
  }
  CodeFile host{"the host program", lit_version(scene, read(left.host)),
                lit_version(scene, read(right.host))};
  // A piece of text that both have is meant of the kernel.
  course::SceneSpec of_host = scene;
  std::erase_if(of_host.lines, [&](const std::string& piece) {
    return kernel.before.text.find(piece) != std::string::npos ||
           kernel.after.text.find(piece) != std::string::npos;
  });
  host.before.lit = of_host.lines_in(host.before.text);
  host.after.lit = of_host.lines_in(host.after.text);
  if (!has_lit_lines(host)) return {kernel};
  if (!has_lit_lines(kernel)) return {host};
  kernel.name = "the kernel";
  return {host, kernel};
}

source::Version version_of(const model::Program& program, model::Id file) {
  std::vector<std::uint32_t> built;
  const auto add = [&](model::Location location) {
    if (location.file == file) built.push_back(location.line);
  };
  for (const model::Site& site : program.sites) add(site.location);
  for (const model::Site& call : program.calls) add(call.location);
  for (const model::Variable& variable : program.variables) add(variable.declared);
  for (const model::SharedArray& array : program.arrays) add(array.declared);
  const std::string& text = program.files[file].text;
  return {.text = text, .compiled_out = source::compiled_out_lines(text, built)};
}

Code code_of(const model::Program& program, const model::Finding& finding) {
  return code_at(program, finding.locations);
}

Code code_of_versions(const model::Program& first, const model::Program& second) {
  const auto is_shared = [](const model::SourceFile& file, const model::Program& other) {
    return std::ranges::any_of(other.files, [&](const model::SourceFile& each) {
      return each.path == file.path && each.text == file.text;
    });
  };
  const auto own_file = [&](const model::Program& program, const model::Program& other) {
    return static_cast<model::Id>(
        std::ranges::find_if(program.files,
                             [&](const auto& file) { return !is_shared(file, other); }) -
        program.files.begin());
  };
  const model::Id before = own_file(first, second);
  const model::Id after = own_file(second, first);
  if (before == first.files.size() || after == second.files.size()) return {};
  return {{"", version_of(first, before), version_of(second, after)}};
}

std::vector<model::Location> places_shown(const replay::Side& side, std::string_view view,
                                          const model::Finding* finding) {
  if (const model::Profile* profile = side.profile();
      profile != nullptr && scene::view_named(view).traits.shows_profiles) {
    const model::NextStep* step = profile->next_step();
    if (step != nullptr && step->location.known()) return {step->location};
    const std::vector<model::Kernel>& kernels = side.program().kernels;
    const auto kernel = std::ranges::find(kernels, profile->kernel, &model::Kernel::name);
    if (kernel != kernels.end()) return {kernel->declared};
  }
  const auto& inspection = side.inspection;
  const bool is_output = finding != nullptr && finding->kind == model::FindingKind::wrong_output;
  const bool shows_formula =
      scene::view_named(view).traits.shows_buffers && inspection && inspection->formula &&
      inspection->formula->writer &&
      (finding == nullptr || (is_output && finding->cause != model::Cause::output_not_fetched));
  std::vector<model::Location> places;
  if (shows_formula || finding != nullptr)
    places = shows_formula ? inspection->formula->locations : finding->locations;
  if (!is_output || finding == &side.trace().findings.back()) return places;
  // The finding that follows may be the reason. A formula has the lines of an unread input already.
  const model::Finding& next = finding[1];
  if (severity(next.kind) != model::Severity::advice &&
      (!shows_formula || next.kind == model::FindingKind::suspicious_call))
    places.insert(places.end(), next.locations.begin(), next.locations.end());
  return places;
}

Code code_at(const model::Program& program, std::span<const model::Location> places) {
  std::map<model::Id, std::vector<std::uint32_t>> cited;
  for (const model::Location& place : places) {
    if (place.known()) cited[place.file].push_back(place.line);
  }
  Code code;
  for (const auto& [file, lines] : cited) {
    source::Version version = version_of(program, file);
    version.lit = lines;
    code.push_back({program.files[file].path, version, version});
  }
  return code;
}

std::vector<ExcerptRow> rows_of(const Code& code, std::size_t columns, std::size_t rows) {
  std::vector<ExcerptRow> all;
  for (const CodeFile& file : code) {
    if (!file.name.empty()) all.push_back({.kind = ExcerptRow::Kind::title, .text = file.name});
    // The last file gets the room that is left for the lines around those that matter.
    const bool fills = rows != 0 && &file == &code.back();
    const std::size_t room = fills       ? std::max(rows, all.size() + 1) - all.size()
                             : rows == 0 ? 0
                                         : 1;
    std::ranges::move(source::excerpt(file.before, file.after, columns, room),
                      std::back_inserter(all));
  }
  return all;
}

std::size_t columns_wanted(const Code& code) {
  constexpr std::size_t any_line = 1000;
  constexpr std::size_t usual_rows = 16;
  std::size_t widest = 0;
  for (const ExcerptRow& row : rows_of(code, any_line, usual_rows))
    widest = std::max(widest, row.text.size());
  return widest;
}

std::size_t digits_of_lines(const Code& code) {
  std::ptrdiff_t lines = 1;
  for (const CodeFile& file : code) {
    lines = std::max({lines, std::ranges::count(file.before.text, '\n'),
                      std::ranges::count(file.after.text, '\n')});
  }
  return std::to_string(lines + 1).size();
}

}  // namespace smemlab::presentation
