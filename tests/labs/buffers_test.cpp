#include <fmt/ranges.h>

#include "model/stream.h"
#include "presentation/report.h"
#include "replay/first_difference.h"
#include "support/files.h"
#include "tests/labs/labs.h"
#include "tests/scene/picture.h"

namespace smemlab::scene {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Buffers : public Picture {
 protected:
  Buffers() { size = {760, 620}; }

  void open(model::Trace trace) {
    player.show({std::make_shared<const model::Trace>(std::move(trace))});
    show("buffers");
  }

  void open_kernel(const std::string& kernel) {
    model::Request request = test::lab_request("shapes");
    request.arguments = {kernel};
    open(test::inspected(request));
  }

  void click_and_wait(std::string_view name, float x, float y) {
    click(name, x, y);
    player.answer_all({});
    show("buffers");
  }
};

TEST_F(Buffers, HaveTheirTrueShapesAndShowWhatWasNeverRead) {
  open_kernel("tiled");
  EXPECT_THAT(words(),
              AllOf(HasSubstr("a\n32 × 40, width = k"), HasSubstr("b\n40 × 128, width = n"),
                    HasSubstr("c\n32 × 128, width = n"), Not(HasSubstr("mask"))));
  const model::BufferState& a = player.side(0).inspection->buffers->at(0);
  for (std::uint64_t index = 0; index < a.size(); ++index)
    ASSERT_EQ((a.marks[index] & model::BufferState::read) != 0, index % 40 < 32) << index;

  click_and_wait("buffers/left/c", 0.999F, 0.999F);
  EXPECT_THAT(words(), AllOf(HasSubstr("c[31][127]"), HasSubstr("thread (15, 15) of block (7, 1)"),
                             HasSubstr("the shared sa and sb")));
}

TEST_F(Buffers, InventNoRowsAndIncludeConstantMemory) {
  open_kernel("flat");
  EXPECT_THAT(words(), AllOf(HasSubstr("in\n1,280 elements"), HasSubstr("mask\n3 × 5"),
                             HasSubstr("= in[0] · mask[1][0]")));
  open_kernel("pitched");
  EXPECT_THAT(words(), HasSubstr("out\n6 × 20"));
}

TEST_F(Buffers, GiveAFormulaHoweverLongTheBlockRan) {
  open_kernel("lengthy");
  EXPECT_THAT(words(), AllOf(HasSubstr("= Σ 300 · in[k] for k = 0 … 127"),
                             HasSubstr("The sum has 38,400 terms.")));
}

TEST_F(Buffers, CountTheTermsThatDoNotFold) {
  open_kernel("scattered");
  EXPECT_THAT(words(), AllOf(HasSubstr("more"), HasSubstr("The sum has 50 terms.")));
}

TEST_F(Buffers, NameTheOperationThatMadeANan) {
  open_kernel("softmax");
  EXPECT_THAT(fmt::to_string(fmt::join(player.side(0).inspection->formula->notes, " ")),
              AllOf(HasSubstr("An infinity is made at line"), HasSubstr("by `inf / inf`")));
}

TEST_F(Buffers, TellAnEarlierValueOfAnElementFromTheOneThatWasRead) {
  open_kernel("in-place");
  EXPECT_THAT(words(),
              AllOf(HasSubstr("= x[0] · 2 + step\n"), HasSubstr("= (x@1[0] · 2 + 1) · 2 + step")));
}

TEST_F(Buffers, WordShiftsReciprocalsAndFunctionsOfHalves) {
  open_kernel("odds");
  EXPECT_THAT(
      player.side(0).inspection->formula->lines.at(0),
      AllOf(HasSubstr("int(in[1]) >> 1"), HasSubstr("1 / in[2]"), HasSubstr("hexp(in[3])")));
}

TEST_F(Buffers, ZoomInToTheNumbers) {
  open(test::inspected(test::lab_request("transpose", "out")));
  EXPECT_EQ(presentation::opening_view(player.side(0)), "buffers");
  const std::size_t whole = split_lines(words()).size();
  const Target& picture = target("buffers/left/in");
  const Point at{picture.box.max.x - 9, picture.box.max.y - 9};
  const std::string pointed_at = picture.tip(at);
  for (int notch = 0; notch < 20; ++notch) picture.zoom(at, 1);
  show("buffers");
  EXPECT_EQ(target("buffers/left/in").tip(at), pointed_at);
  EXPECT_GT(split_lines(words()).size(), whole + 10);
}

TEST_F(Buffers, AreStoredWithTheirFirstFormula) {
  const model::Trace live = test::inspected(test::lab_request("window", "out"));
  const TemporaryFolder folder;
  write_file(folder.path() / "a.smemtrace", model::file_bytes({&live, 1}));
  open(live);
  const std::string before = words();
  open(model::load(folder.path() / "a.smemtrace").at(0));
  EXPECT_EQ(words(), before);
  EXPECT_THAT(before, HasSubstr("out[58]\nis 449, and should be 465"));
  click_and_wait("buffers/left/out", 0, 0);
  EXPECT_THAT(words(), AllOf(HasSubstr("as expected"), HasSubstr("A saved trace has a formula")));
}

TEST_F(Buffers, OfTwoVersionsOpenOnTheSameElementAndTheirFirstDifferenceIsFound) {
  const model::Request faulty = test::lab_request("window");
  const TemporaryFolder folder;
  const std::filesystem::path mended = folder.path() / "mended.cu";
  write_file(mended, replace_all(read_file(faulty.sources.files[0]), "in[i + 6]", "in[i + 64]"));
  write_file(folder.path() / "lab.h", read_file(test::data("labs/programs/lab.h")));
  std::array runs{runner::run(faulty), runner::run(presentation::request_beside(faulty, mended))};
  presentation::compare_versions(runs, {"window.cu", "mended.cu"}, {}, {});
  EXPECT_EQ(presentation::headline_of(runs[0]).text, "out differs in 24 of 256 places");
  EXPECT_EQ(runs[1].inspection->formula->lines.at(0), "= Σ in[k] for k = 58 … 64");

  const auto shared = [&](std::size_t side) {
    return std::make_shared<model::Trace>(runs.at(side));
  };
  EXPECT_THAT(
      replay::first_difference(shared(0), shared(1)).value().sentence,
      AllOf(HasSubstr("in block 0: at line 8 of window.cu, thread 0"), HasSubstr("`tile[64]`")));
  EXPECT_FALSE(replay::first_difference(shared(1), shared(1)));
}

TEST_F(Buffers, AndTheCountsAreOfTheSelectedLaunch) {
  open(runner::run(test::lab_request("two-pass-sum")));
  player.answer_all({});
  EXPECT_EQ(player.side(0).moment().launch, 1U);
  const auto global_reads = [&] {
    std::uint64_t reads = 0;
    for (const model::LineTotals& line : player.side(0).lines()) reads += line.global_reads;
    return reads;
  };
  for (const auto& [launch, reads] : {std::pair(0U, 4096U), {1U, 16U}}) {
    player.inquire(0, {launch});
    player.answer_all({});
    EXPECT_EQ(player.side(0).inspection->launch.index, launch);
    EXPECT_EQ(global_reads(), reads);
  }
}

}  // namespace
}  // namespace smemlab::scene
