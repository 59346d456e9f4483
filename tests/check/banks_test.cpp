#include "model/banks.h"

#include <gmock/gmock.h>

#include <sstream>

#include "support/files.h"
#include "support/text.h"
#include "tests/check/synthetic.h"
#include "tests/common/paths.h"

namespace smemlab::test {
namespace {

using model::EventKind;

/// A row of banks/h200.txt, which banks/measure wrote.
struct Measured {
  explicit Measured(std::string_view row) {
    std::istringstream fields{std::string(row)};
    std::string operation;
    std::string pattern;
    unsigned width = 0;
    fields >> wavefronts >> conflicts >> operation >> width >> pattern;
    event.width = width;
    event.kind = operation == "load"    ? EventKind::load
                 : operation == "store" ? EventKind::store
                                        : EventKind::atomic;
    for (unsigned lane = 0; lane < model::warp_size; ++lane) {
      fields >> offsets.at(lane);
      if (offsets.at(lane) >= 0) event.lanes |= 1U << lane;
    }
  }

  unsigned wavefronts = 0;
  unsigned conflicts = 0;
  model::Event event{.site = 3};
  std::array<int, model::warp_size> offsets{};
};

TEST(Banks, CountAsNsightComputeDidOnAnH200) {
  const std::string table = read_file(data("check/banks/h200.txt"));
  unsigned rows = 0;
  for (const std::string_view row : split_lines(table)) {
    if (row.starts_with('#')) continue;
    SCOPED_TRACE(row);
    ++rows;
    const Measured measured(row);
    Synthetic block;
    const auto memory = block.array("memory", 8192);
    // The second access is the first one moved, which the checker counts by a shorter route.
    for (const int shift : {0, 16}) {
      block.access(measured.event, [&](int lane) {
        return model::MemoryAddress(memory, measured.offsets.at(lane) + shift);
      });
    }

    const auto served =
        model::wavefronts(block.activity, block.activity.events[0], block.launch.shared_bytes);
    EXPECT_EQ(served.lanes.size(), measured.wavefronts);
    EXPECT_EQ(served.conflicts, measured.conflicts);
    model::LaneMask lanes = 0;
    for (const model::LaneMask wavefront : served.lanes) lanes ^= wavefront;
    EXPECT_EQ(lanes, measured.event.lanes);

    const auto checker = check::make_checker(block.program, {});
    checker->begin_launch(block.launch);
    block.play(*checker);
    EXPECT_EQ(checker->lines().at(0).wavefronts, 2 * measured.wavefronts);
    EXPECT_EQ(checker->lines().at(0).conflicts, 2 * measured.conflicts);
  }
  EXPECT_EQ(rows, 480);
}

}  // namespace
}  // namespace smemlab::test
