// The values in the buffers of `--launch`.

#include <numeric>

#include "model/npy.h"
#include "runtime/api/call.h"
#include "sim/random.h"
#include "support/files.h"
#include "support/text.h"

namespace smemlab::runtime {

CUDA_API void smemlab_fill(const char* name, const char* fill, double* values, std::size_t count) {
  // Not the run's seed, which the search for a failing schedule varies.
  static sim::Random random(1);
  query([&](Session& /*state*/) {
    const std::string_view how = fill;
    const std::span all(values, count);
    if (how.empty()) {
      for (double& value : all) value = random.below(10);
    } else if (how == "ramp") {
      std::iota(all.begin(), all.end(), 0.0);
    } else if (how.ends_with(".npy")) {
      const std::vector<double> stored =
          model::read_npy(read_file(how, std::uint64_t{4} << 30), fill);
      if (stored.size() != count) {
        throw Error(fmt::format("{} holds {}, and the buffer `{}` takes {}", how,
                                counted(stored.size(), "number"), name, with_commas(count)));
      }
      std::ranges::copy(stored, values);
    }
  });
}

}  // namespace smemlab::runtime
