// The values in the buffers of `--launch`.

#include <fmt/ranges.h>

#include <cmath>
#include <numeric>

#include "model/npy.h"
#include "runtime/api/call.h"
#include "source/launches.h"
#include "support/files.h"
#include "support/text.h"

namespace smemlab::runtime {
namespace {

/// Either side may be flat, but two shapes with rows must have the same rows. `parts` is the
/// number of members of a type such as `float4`.
void check_shape(std::vector<std::uint64_t> stored, std::span<const long long> sizes,
                 std::size_t parts, std::string_view file, std::string_view name) {
  const std::string told = fmt::format("{} has the shape ({}), and the buffer `{}` is [{}]", file,
                                       fmt::join(stored, ", "), name, fmt::join(sizes, "]["));
  std::vector<std::uint64_t> declared(sizes.begin(), sizes.end());
  std::erase(stored, 1);
  std::erase(declared, 1);
  if (stored.size() < 2 || declared.size() < 2) return;
  // A file may have rows of several dimensions folded into one, or the other way round.
  const auto borders = [](std::vector<std::uint64_t> shape) {
    std::partial_sum(shape.begin(), shape.end(), shape.begin(), std::multiplies());
    return shape;
  };
  if (parts > 1) declared.push_back(parts);
  const auto ours = borders(declared);
  const auto theirs = borders(stored);
  if (!std::ranges::includes(ours, theirs) && !std::ranges::includes(theirs, ours))
    throw Error(told);
}

}  // namespace

/// Values lie from `lowest` to `highest`, and have no fraction if `is_whole`.
CUDA_API void smemlab_fill(const char* name, const char* fill, const long long* sizes,
                           std::size_t dimensions, std::size_t parts, double lowest, double highest,
                           bool is_whole, double* values) {
  // Not the run's seed, which the search for a failing schedule varies.
  static Random random(1);
  query([&](Session& /*state*/) {
    const std::string_view how = fill;
    const std::span all(
        values, std::accumulate(sizes, sizes + dimensions, parts, std::multiplies<std::size_t>()));
    source::fill_launch_buffer(how, random, all);
    if (how.ends_with(".npy")) {
      const model::NumpyArray stored = model::read_npy(read_file(how, model::most_npy_bytes), fill);
      if (stored.numbers.size() != all.size()) {
        throw Error(fmt::format("{} holds {}, and the buffer `{}` takes {}", how,
                                counted(stored.numbers.size(), "number"), name,
                                with_commas(all.size())));
      }
      check_shape(stored.shape, {sizes, dimensions}, parts, how, name);
      const auto misfit = std::ranges::find_if(stored.numbers, [&](double value) {
        return std::isfinite(value)
                   ? value < lowest || value > highest || (is_whole && value != std::trunc(value))
                   : is_whole;
      });
      if (misfit != stored.numbers.end()) {
        throw Error(
            fmt::format("element {} of {} is {}, which the type of the buffer `{}` can't hold",
                        misfit - stored.numbers.begin(), how, *misfit, name));
      }
      std::ranges::copy(stored.numbers, values);
    }
  });
}

}  // namespace smemlab::runtime
