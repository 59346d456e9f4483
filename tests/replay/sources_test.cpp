#include <gmock/gmock.h>

#include <map>
#include <random>
#include <set>

#include "model/stream.h"
#include "replay/flow/explanation.h"
#include "replay/flow/rounds.h"
#include "replay/opened_block.h"
#include "replay/player.h"
#include "support/files.h"
#include "tests/runner/requests.h"

namespace smemlab::replay {
namespace {

using model::Engine;
using Names = std::set<std::string>;

class Sources : public testing::TestWithParam<Engine> {
 protected:
  void SetUp() override {
    if (GetParam() == Engine::gpu && runner::resolve({}) != Engine::gpu)
      GTEST_SKIP() << "no GPU is present";
  }

  static model::Trace run(const std::string& kernel, int changed = -1,
                          const char* program = "replay/sources.cu") {
    model::Request request = test::simulate(test::data(program), {kernel, std::to_string(changed)});
    request.settings.engine = GetParam();
    return runner::run(request);
  }

  /// At the end of its first block.
  const Side& show(model::Trace trace) {
    player.show({prepare(std::move(trace))});
    player.seek(0, {0, 0, player.side(0).trace().blocks.at(0).activity.end()});
    return player.side(0);
  }

  /// For each input, the outputs that have it behind them.
  std::map<std::string, Names> outputs_by_input(model::Trace trace) {
    const Side& side = show(std::move(trace));
    std::map<std::string, Names> outputs;
    for (const model::Block& block : side.trace().blocks) {
      player.seek(0, {block.launch, block.index, block.activity.end()});
      const Flow& flow = side.flow();
      for (AccessId store = 0; store < flow.accesses().size(); ++store) {
        if (!flow[store].writes() || flow[store].place.space != model::Space::global) continue;
        const std::vector<bool> behind = flow.behind(store);
        for (AccessId load = 0; load < store; ++load) {
          if (behind[load]) outputs[flow.name_of(load)].insert(flow.name_of(store));
        }
      }
    }
    return outputs;
  }

  Player player;
};

Names differing_outputs(const model::Trace& one, const model::Trace& other) {
  const auto before = split_lines(one.outcome.standard_output);
  const auto after = split_lines(other.outcome.standard_output);
  Names names;
  for (std::size_t index = 0; index < before.size(); ++index) {
    if (before[index] != after.at(index)) names.insert(fmt::format("out[{}]", index));
  }
  return names;
}

TEST_P(Sources, JustTheOutputsThatListAnInputChangeWithIt) {
  std::mt19937 random(12);
  for (const char* kernel : {"stencil", "scan", "product", "detours"}) {
    const model::Trace plain = run(kernel);
    std::map<std::string, Names> listed = outputs_by_input(plain);
    std::size_t changes = 0;
    for (int turn = 0; turn < 6; ++turn) {
      const auto input = static_cast<int>(random() % 96);
      const Names changed = differing_outputs(plain, run(kernel, input));
      EXPECT_EQ(listed[fmt::format("in[{}]", input)], changed) << kernel << ", input " << input;
      changes += changed.size();
    }
    EXPECT_GT(changes, 0) << kernel;
  }
}

TEST_P(Sources, JustTheMembersThatListAMemberChangeWithIt) {
  constexpr const char* program = "replay/members.cu";
  for (const auto& [kernel, first_member] : {std::pair("reverse", 10),
                                             {"words", 10},
                                             {"calls", 10},
                                             {"calls", 15},
                                             {"lookup", 10},
                                             {"lookup", 45},
                                             {"lookup", 75}}) {
    const model::Trace plain = run(kernel, -1, program);
    std::map<std::string, Names> listed = outputs_by_input(plain);
    const auto before = split_lines(plain.outcome.standard_output);
    std::size_t changes = 0;
    for (int member = first_member; member < first_member + 5; ++member) {
      const model::Trace other = run(kernel, member, program);
      const auto after = split_lines(other.outcome.standard_output);
      Names changed;
      for (std::size_t line = 1; line < before.size(); ++line) {
        if (before[line] != after.at(line))
          changed.emplace(before[line].substr(0, before[line].find(' ')));
      }
      EXPECT_EQ(listed[std::string(after.at(0))], changed) << kernel << ", " << after.at(0);
      changes += changed.size();
    }
    EXPECT_GT(changes, 0) << kernel;
  }
}

TEST_P(Sources, ConstantsAndMembersSurviveAFile) {
  const TemporaryFolder folder;
  const model::Trace trace = run("lookup", -1, "replay/members.cu");
  write_file(folder.path() / "run.smemtrace", model::file_bytes({&trace, 1}));
  const model::Trace loaded = model::load(folder.path() / "run.smemtrace").at(0);
  EXPECT_EQ(outputs_by_input(loaded), outputs_by_input(trace));
  const Side& side = show(loaded);
  EXPECT_EQ(explain(side, access_to(side, "table[7].s", side.point().position), nullptr),
            "table[7].s is 16, and reaches 8 outputs.");
}

TEST(SourcesOfFormat2, ClaimNoMoreThanTheyKnow) {
  Player player;
  player.show({prepare(model::load(test::data("model/format-2.smemtrace")).at(0))});
  const Side& side = player.side(0);
  EXPECT_EQ(explain(side, access_to(side, "out[5].z", side.block()->activity.end()), nullptr),
            "out[5].z is 5: thread (0, 0) made it from some or all of chunk[5].y and chunk[5].z.");
}

TEST_P(Sources, SurviveAFile) {
  const TemporaryFolder folder;
  const model::Trace trace = run("detours");
  write_file(folder.path() / "run.smemtrace", model::file_bytes({&trace, 1}));
  const auto listed = outputs_by_input(trace);
  EXPECT_GT(listed.size(), 60);
  EXPECT_EQ(outputs_by_input(model::load(folder.path() / "run.smemtrace").at(0)), listed);
}

TEST_P(Sources, AMatrixHasTheWidthThatItIsIndexedWith) {
  std::map<std::string, std::int64_t> widths;
  for (const Area& area : show(run("product")).flow().areas())
    widths[area.region.name] = area.width;
  EXPECT_EQ(widths["in"], 36);
  EXPECT_EQ(widths["out"], 4);
}

TEST_P(Sources, AScanHasItsTextbookRounds) {
  std::vector<std::string> labels;
  for (const Round& round : Rounds(show(run("scan"))).all) labels.push_back(round.label);
  EXPECT_THAT(labels, testing::ElementsAre("load", "step 1", "step 2", "step 4", "step 8",
                                           "step 16", "step 32", "out"));
}

TEST_P(Sources, AThreadStepsThroughLinesThatTouchNoMemory) {
  const Side& side = show(run("product"));
  player.follow = {Follow::Kind::thread, 5};
  player.seek(0, {0, 0, 0});
  std::string lines;
  for (int step = 0; step < 8; ++step) {
    player.step(Stride::line, Direction::forward);
    lines += split_lines(side.program().files.at(side.location().file).text)
                 .at(side.location().line - 1);
  }
  EXPECT_THAT(lines, testing::ContainsRegex("const int x.*for \\(int k.*a\\[y\\]\\[x\\] = in"));
}

TEST_P(Sources, AStrayThreadLeavesItsNeighboursTheirValues) {
  if (GetParam() == Engine::gpu) GTEST_SKIP() << "a GPU may stop the kernel there";
  const Side& side = show(run("overrun"));
  EXPECT_EQ(value_text(side, access_to(side, "in[143]", side.point().position)), "4");
}

INSTANTIATE_TEST_SUITE_P(On, Sources,
                         testing::Values(Engine::sim, Engine::probes_on_sim, Engine::gpu),
                         [](const auto& each) {
                           return each.param == Engine::sim   ? "Simulator"
                                  : each.param == Engine::gpu ? "Gpu"
                                                              : "Probes";
                         });

}  // namespace
}  // namespace smemlab::replay
