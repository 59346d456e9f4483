// The simulator's quick ways must give what the plain ones do.
#include <gmock/gmock.h>

#include <climits>
#include <numeric>

#include "support/random.h"
#include "tests/sim/kernels.h"

namespace smemlab::sim {
namespace {

/// All that can be seen of a launch of `wander`.
auto wander(const std::shared_ptr<const ptx::Image>& image, unsigned seed) {
  Random random(seed);
  const auto device = make_simulator({.detail = {.detailed = seed % 2 == 0}});
  Rig rig(*device, image);
  std::vector<unsigned> script(40);
  for (unsigned& word : script) word = random.bits();
  const std::uint32_t threads = std::array{32, 100, 128, 256}[random.below(4)];
  const auto data = rig.upload(std::vector<int>(512));
  const Seen seen = rig.launch("wander", {.grid = {2}, .block = {threads}}, rig.upload(script),
                               static_cast<int>(script.size()), data);
  EXPECT_FALSE(seen.failure);
  std::vector<std::uint64_t> told;
  for (const SeenBlock& block : seen.blocks) {
    for (const model::Event& event : block.activity.events)
      told.insert(told.end(), {event.site, event.path, event.warp, event.lanes});
    for (const model::MemoryAddress address : block.activity.addresses)
      told.push_back(address.offset());
    for (const model::Sample& sample : block.activity.samples) told.push_back(sample.position);
    told.insert(told.end(), block.activity.values.begin(), block.activity.values.end());
  }
  return std::tuple(told, rig.download<int>(data, 512), device->leftovers().clock);
}

TEST(Shortcuts, WarpsAbreastDoExactlyWhatTheyDoInTurns) {
  for (const Build build : {Build::debug, Build::optimised}) {
    // A kernel that reads the clock takes turns.
    const auto in_turns = std::make_shared<ptx::Image>(*kernels_image(build));
    for (model::Kernel& kernel : in_turns->program.kernels) kernel.traits.reads_clock = true;
    for (unsigned seed = 0; seed < 40; ++seed)
      EXPECT_TRUE(wander(kernels_image(build), seed) == wander(in_turns, seed)) << "seed " << seed;
  }
}

/// Rows of lanes in equal steps, which may be flawed in one lane or lead outside 256 elements.
std::vector<int> random_places(Random& random, unsigned threads) {
  const auto step = [&] { return std::array{0, 1, 1, -1, 2, 3, 16, -17}[random.below(8)]; };
  const int along = step();
  const int across = step();
  const int row = 4 << random.below(4);
  std::vector<int> places;
  for (unsigned warp = 0; warp < threads / 32; ++warp) {
    const auto first = static_cast<int>(random.below(256));
    for (int lane = 0; lane < 32; ++lane)
      places.push_back(first + (along * (lane % row)) + (across * (lane / row)));
  }
  if (random.below(3) == 0) ++places[random.below(threads)];
  return places;
}

template <typename T>
void expect_patterns_move(const std::string& kernel) {
  constexpr unsigned threads = 96;
  Kernels kernels;
  Random random(sizeof(T));
  std::vector<T> from(256 + threads);
  std::iota(from.begin(), from.end(), -100);
  const auto source = kernels.rig.upload(from);
  for (unsigned round = 0; round < 100; ++round) {
    const std::vector<int> places = random_places(random, threads);
    std::vector<T> to(256);
    std::vector<T> loaded(2 * threads);
    const auto target = kernels.rig.upload(to);
    const auto out = kernels.rig.upload(loaded);
    const Seen seen = kernels.rig.launch(kernel, {.block = {threads}}, kernels.rig.upload(places),
                                         source, target, out);
    std::vector<std::int64_t> offsets;
    for (unsigned thread = 0; thread < threads; ++thread) {
      const auto place = static_cast<std::size_t>(places[thread]);
      if (place < 256) loaded[thread] = from[place];
      if (place < from.size()) loaded[threads + thread] = from[place];
      if (place < 256) to[place] = from[256 + thread];
      offsets.push_back(places[thread] * std::int64_t{sizeof(T)});
    }
    ASSERT_EQ(kernels.rig.download<T>(out, loaded.size()), loaded) << "round " << round;
    ASSERT_EQ(kernels.rig.download<T>(target, to.size()), to) << "round " << round;
    std::vector<std::int64_t> told;
    const model::Activity& activity = seen.blocks.at(0).activity;
    for (const model::Event& event : activity.events) {
      if (!event.reads()) continue;
      activity.for_each_access(
          event, [&](const model::Access& access) { told.push_back(access.address.offset()); });
    }
    ASSERT_EQ(told, offsets) << "round " << round;
  }
}

TEST(Shortcuts, AnAccessInAPatternMovesAndTellsEachLanesOwn) {
  expect_patterns_move<short>("move_pattern<short>");
  expect_patterns_move<int>("move_pattern<int>");
  expect_patterns_move<long>("move_pattern<long>");
}

TEST(Shortcuts, WordsAreDividedExactly) {
  Random random(1);
  const auto number = [&] {
    const std::array edges{INT_MIN, INT_MAX, -1, 1, INT_MIN + 1, INT_MAX - 1};
    return random.below(3) == 0 ? edges[random.below(edges.size())]
                                : (static_cast<int>(random.bits()) >> random.below(31)) | 2;
  };
  std::vector<int> a;
  std::vector<int> b;
  std::vector<int> expected;
  for (unsigned thread = 0; thread < 1024; ++thread) {
    const std::int64_t x = a.emplace_back(number());
    const std::int64_t y = b.emplace_back(number());
    for (const std::int64_t result :
         {x / y, x % y, (x & UINT_MAX) / (y & UINT_MAX), (x & UINT_MAX) % (y & UINT_MAX)})
      expected.push_back(static_cast<int>(result));
  }
  Kernels kernels;
  const auto out = kernels.zeros(expected.size());
  kernels.rig.launch("divide_words", {.block = {1024}}, kernels.rig.upload(a),
                     kernels.rig.upload(b), out);
  EXPECT_EQ(kernels.rig.download<int>(out, expected.size()), expected);
}

TEST(Shortcuts, TheParametersThatAKernelWritesThroughAreKnownOrSaidNotToBe) {
  using Numbers = std::optional<std::vector<unsigned>>;
  for (const Build build : {Build::debug, Build::optimised}) {
    const auto written_by = [&](const std::string& name) -> Numbers {
      const auto& kernels = kernels_image(build)->program.kernels;
      const auto& pointers =
          std::ranges::find(kernels, name, &model::Kernel::name)->traits.writes_through;
      if (!pointers) return std::nullopt;
      std::vector<unsigned> parameters;
      for (const auto& pointer : *pointers) parameters.push_back(pointer.parameter);
      return parameters;
    };
    EXPECT_EQ(written_by("writes_last"), Numbers(std::vector{2U}));
    EXPECT_EQ(written_by("writes_in_calls"), Numbers({0, 2}));
    EXPECT_EQ(written_by("writes_either"), Numbers({0, 1}));
    EXPECT_EQ(written_by("writes_by_distance"), Numbers({0, 1}));
    EXPECT_EQ(written_by("writes_through_table"), std::nullopt);
  }
}

}  // namespace
}  // namespace smemlab::sim
