#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/json_report.h"
#include "cli/terminal.h"

namespace smemlab::cli {

int list(const Options& options) {
  const course::Catalogue catalogue = course::load_catalogue(options.packs);
  if (options.json) {
    print_json_list(catalogue);
  } else {
    std::size_t width = 0;
    for (const auto& lesson : catalogue.lessons) width = std::max(width, lesson.id.size());
    for (const auto& lesson : catalogue.lessons) {
      fmt::print("{:<{}}  {:>2} {:5}  {}\n", lesson.id, width, lesson.steps.size(),
                 lesson.steps.size() == 1 ? "step" : "steps", printable(lesson.title));
    }
  }
  for (const course::Mistake& mistake : catalogue.mistakes) print_error(mistake.text());
  return catalogue.mistakes.empty() ? status_success : status_not_done;
}

}  // namespace smemlab::cli
