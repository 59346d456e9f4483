#include "model/schedule.h"

#include <fmt/format.h>

#include "support/text.h"

namespace smemlab::model {

std::string ScheduleSearch::text() const {
  if (!skipped.empty()) return fmt::format("No schedules were searched: {}.", skipped);
  if (found) {
    return fmt::format("Under the `{}` schedule the program {}.", name(found->schedule),
                       found->symptom);
  }
  return fmt::format(
      "The result of {} was the same under {}.{} The race is still there: a GPU may take an order "
      "that was not tried.",
      launches == 1 && !partial ? "the launch with the race"
                                : counted(launches, "launch") + " with a race",
      counted(tried, "schedule"), partial ? " Other launches race too, and were not tried." : "");
}

}  // namespace smemlab::model
