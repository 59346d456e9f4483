#pragma once

#include <functional>
#include <vector>

#include "presentation/run_choice.h"
#include "replay/side.h"
#include "source/diff/excerpt.h"

/// The code that stands beside a picture.
namespace smemlab::presentation {

/// A file as it is, or with what another version of it changes.
struct CodeFile {
  std::string name;  ///< shown above its lines, unless it is empty
  source::Version before;
  source::Version after;

  auto operator<=>(const CodeFile&) const = default;
};
using Code = std::vector<CodeFile>;

/// Gives a stage's kernel or host program as it is run.
using SourceReader = std::function<std::string(const std::filesystem::path&)>;

/// The left kernel with what the right one changes, and the host program where the step points at
/// its lines. Empty if the slide has no code. The traces, one or null for each of its stages, tell
/// which lines were compiled out.
Code code_of(const Slide& slide, const SourceReader& read, std::span<const SharedTrace> traces);

/// The lines that a finding names, file by file.
Code code_of(const model::Program& program, const model::Finding& finding);

/// The same for any lines.
Code code_at(const model::Program& program, std::span<const model::Location> places);

/// The file in which two versions of a program differ, as a diff; empty if they don't.
Code code_of_versions(const model::Program& first, const model::Program& second);

/// The lines that a program's picture is about: the chosen number's in `buffers`, and else the
/// finding's, which may be null.
std::vector<model::Location> places_shown(const replay::Side& side, std::string_view view,
                                          const model::Finding* finding);

/// One of a program's files, with the lines that its build left out.
source::Version version_of(const model::Program& program, model::Id file);

/// In rows of `columns` characters, not counting their numbers. See `source::excerpt`.
std::vector<source::ExcerptRow> rows_of(const Code& code, std::size_t columns, std::size_t rows);

/// The characters in a row that would leave the lines that matter, and those around them, unbroken.
std::size_t columns_wanted(const Code& code);

/// Of the highest number that a line may have.
std::size_t digits_of_lines(const Code& code);

}  // namespace smemlab::presentation
