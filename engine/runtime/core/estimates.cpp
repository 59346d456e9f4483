#include "runtime/core/estimates.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <vector>

#include "support/text.h"

namespace smemlab::runtime {

std::string rough_time(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", std::ceil(seconds));
  return seconds < 7200 ? counted(std::lround(seconds / 60), "minute")
                        : counted(std::lround(seconds / 3600), "hour");
}

std::string advice_on_size(model::Dim3 grid, std::uint64_t blocks_checked, double seconds_needed,
                           double time_limit) {
  const double percent =
      100.0 * static_cast<double>(blocks_checked) / static_cast<double>(grid.count());
  std::string text =
      fmt::format("{} of this launch's {} were checked ({:.{}f}%), and all would take about {}",
                  with_commas(blocks_checked), counted(grid.count(), "block"), percent,
                  percent < 1 ? 2 : 0, rough_time(seconds_needed));
  if (seconds_needed < time_limit)
    return text + ". What came before it took the rest of the time: raise --timeout";
  // Half of the time is left for the host and for other launches.
  std::vector<double> sizes{static_cast<double>(grid.x), static_cast<double>(grid.y),
                            static_cast<double>(grid.z)};
  std::erase(sizes, 1);
  const double scale =
      std::pow(time_limit / 2 / seconds_needed, 1.0 / static_cast<double>(sizes.size()));
  std::vector<std::string> smaller;
  smaller.reserve(sizes.size());
  for (const double size : sizes)
    smaller.push_back(with_commas(std::max(1L, std::lround(size * scale))));
  return fmt::format("{}. A grid of {} blocks would fit, or else use --timeout {:.0f}", text,
                     fmt::join(smaller, " x "), std::ceil(seconds_needed * 1.5 / 10) * 10);
}

}  // namespace smemlab::runtime
