#include "device/telling_blocks.h"

#include "support/random.h"

namespace smemlab::device {

TellingBlocks::TellingBlocks(model::Dim3 grid) {
  constexpr unsigned sampled_pairs = 256;
  const auto places = [](std::uint64_t size) {
    return std::array<std::uint64_t, 3>{size - 1, 0, size / 2};
  };
  for (const std::uint64_t z : places(grid.z)) {
    for (const std::uint64_t y : places(grid.y)) {
      for (const std::uint64_t x : places(grid.x))
        edges.push_back(x + (grid.x * (y + (grid.y * z))));
    }
  }
  Random random(grid.count());
  for (unsigned pair = 0; pair < sampled_pairs; ++pair) {
    const std::uint64_t block = random.bits() % grid.count();
    sample.insert(sample.end(), {block, (block + 1) % grid.count()});
  }
}

}  // namespace smemlab::device
