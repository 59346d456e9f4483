#include "gui/state/column.h"

#include <filesystem>
#include <set>

namespace smemlab::gui {

presentation::Outcome Column::outcome() const {
  using presentation::Tone;
  if (!failure) return trace && !old() ? presentation::outcome_of(*trace) : presentation::Outcome();
  presentation::Outcome outcome = failure->cancelled ? presentation::Outcome{"Cancelled"}
                                  : failure->diagnostics.empty()
                                      ? presentation::Outcome{"Could not run", Tone::bad}
                                      : presentation::compile_failure();
  outcome.explanation =
      trace ? "The picture is old: it shows the last good run." : failure->message;
  return outcome;
}

std::vector<std::string> Column::headers_to_add() const {
  std::set<std::string> names;
  if (trace) {
    for (const model::SourceFile& file : trace->program.files) names.insert(file.path);
  }
  if (failure) {
    for (const auto& error : failure->diagnostics) names.insert(error.file.string());
  }
  std::erase_if(names, [&](const std::string& name) {
    std::error_code missing;
    return plan.document(name) || !std::filesystem::is_regular_file(name, missing);
  });
  return {names.begin(), names.end()};
}

}  // namespace smemlab::gui
