// The checks skip work on regular accesses and on intervals that they see whole. They must find
// what they find when they are shown one event at a time, each lane with its own address.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/random.h"
#include "tests/check/synthetic.h"

namespace smemlab::test {
namespace {

using model::EventKind;

/// A few kinds of interval, each repeated many times, and now and then a little off.
void fill_with_rounds(Synthetic& block, Random& random) {
  const std::array arrays{block.array("a", 160), block.array("b", 160)};
  if (random.below(4) != 0) {
    for (const model::Id array : arrays) {
      for (const int first : {0, 64, 128}) {
        block.store(1, {0, first == 128 ? 31U : 63U}, array,
                    [=](int thread) { return first + thread; });
      }
    }
    block.barrier();
  }
  const std::array seeds{random.bits(), random.bits(), random.bits()};
  for (unsigned round = 0; round < 12; ++round) {
    const unsigned kind = random.below(seeds.size());
    Random same(seeds[kind]);
    for (unsigned line = 2 + (4 * kind), end = line + 1 + same.below(3); line < end; ++line) {
      const model::Id array = arrays[same.below(2)];
      const int step = std::array{1, 1, 1, 2, 0}[same.below(5)];
      const int first = static_cast<int>(32 * same.below(2)) +
                        (random.below(30) == 0 ? std::array{1, -40, 70}[random.below(3)] : 0);
      const auto index = [=](int thread) { return first + (step * thread); };
      same.below(2) == 0 ? block.load(line, all, array, index)
                         : block.store(line, all, array, index, random.below(2));
      if (same.below(8) == 0) block.sync_warp(0);
    }
    round == 11 ? block.exit(all) : block.barrier();
  }
}

model::Activity compacted(const model::Activity& whole) {
  model::Activity compact{.values = whole.values};
  for (const model::Event& event : whole.events) {
    compact.events.push_back(event);
    compact.events.back().first_address = compact.addresses.size();
    if (!event.is_access()) continue;
    const model::MemoryAddress first = whole.address(event, 0);
    compact.add_addresses(first, model::Pattern(whole.address(event, 1).offset() - first.offset()));
  }
  return compact;
}

std::vector<model::Activity> one_by_one(const model::Activity& whole) {
  std::vector<model::Activity> all;
  all.reserve(whole.events.size());
  for (const model::Event& event : whole.events) {
    model::Activity& one = all.emplace_back(model::Activity{all.size(), {event}});
    one.events[0].first_address = one.events[0].first_value = 0;
    if (!event.is_access()) continue;
    whole.for_each_access(event, [&](const model::Access& access) {
      one.addresses.push_back(access.address);
      one.values.insert(one.values.end(), access.value.begin(), access.value.end());
    });
  }
  return all;
}

std::vector<std::string> verdict(Synthetic& block, const std::vector<model::Activity>& batches) {
  block.launch.grid.x = 2;
  const auto checker = check::make_checker(block.program, {});
  checker->begin_launch(block.launch);
  for (const std::uint64_t index : {0, 1}) {
    const auto observer = checker->begin_block(index, 0);
    for (const model::Activity& batch : batches) observer->observe(batch);
    observer->finish(model::BlockEnd::finished);
  }
  checker->end_launch();
  std::vector<std::string> said{fmt::to_string(checker->coverage().shared_accesses)};
  for (const model::LineTotals& line : checker->lines()) {
    said.push_back(fmt::format("{} {} {} {} {}", line.reads, line.writes, line.instructions,
                               line.wavefronts, line.conflicts));
  }
  for (const model::Finding& finding : checker->findings())
    said.push_back(fmt::format("{} {}: {}", name(finding.kind), finding.count, finding.message));
  return said;
}

TEST(Shortcuts, ChangeNoFindingAndNoCount) {
  unsigned racy = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    Random random(seed);
    Synthetic block;
    fill_with_rounds(block, random);
    const model::Activity compact = compacted(block.activity);
    model::Activity spread;
    spread.append(compact);
    ASSERT_EQ(spread.addresses, block.activity.addresses) << "seed " << seed;
    ASSERT_EQ(compact.bytes(), block.activity.bytes()) << "seed " << seed;

    const std::vector<std::string> plain = verdict(block, one_by_one(block.activity));
    ASSERT_EQ(verdict(block, {compact}), plain) << "seed " << seed;
    ASSERT_EQ(verdict(block, {block.activity}), plain) << "seed " << seed;
    racy += std::ranges::any_of(plain, [](auto& line) { return line.starts_with("race"); }) ? 1 : 0;
  }
  EXPECT_THAT(racy, testing::AllOf(testing::Gt(30), testing::Lt(270)));
}

}  // namespace
}  // namespace smemlab::test
