#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "presentation/run_choice.h"
#include "replay/player.h"
#include "scene/scene.h"
#include "tests/truth/plain_replay.h"

/// The test of truth: what a front end has drawn, against the run that its heading names.
namespace smemlab::test {

using presentation::SharedTrace;
using presentation::Slide;

struct SeenText {
  std::string text;
  std::string tip;  ///< what the reader is told of it: "tile[0][3] = 5, expected 7"
  bool outlined = false;

  /// "tile[0][3]"; empty if the tip names no element.
  [[nodiscard]] std::string element() const;
};

struct SeenPicture {
  std::string view;
  scene::Point size;
  std::vector<SeenText> texts;
};

/// One card of a slide, at one stop of its timeline.
struct SeenSide {
  std::string title;
  std::string origin;
  std::string outcome;
  model::Position position = 0;
  std::vector<SeenPicture> pictures;
};

/// What a click on an output showed.
struct SeenSources {
  std::string element;
  std::string sentence;
  std::optional<std::set<std::string>> listed;  ///< "tile[0][3] = 5", where they are named
  std::set<std::string> outlined;               ///< elements
};

SeenPicture read_picture(const scene::Scene& scene);

/// The kept block that an origin such as "Simulator, lockstep, launch 2, block (0, 1)" names, or
/// the first if it names none.
const model::Block* block_named(const model::Trace& trace, const std::string& origin);

/// Fails the test for each cell whose number is not the replay's. Gives how many there were in all.
std::size_t expect_true_cells(const PlainReplay& replay, const SeenSide& side,
                              replay::Colouring colouring);

/// Makes runs of its own, and fails the test where what was seen differs from them.
class Referee {
 public:
  /// Draws a view as the front end would.
  using Painter =
      std::function<scene::Scene(const SeenPicture&, replay::Player&, std::size_t side)>;

  explicit Referee(Painter painter) : painter_(std::move(painter)) {}

  /// `sides` are those on show, from the left. A stage that does not compile has no pictures.
  void judge(const Slide& slide, const std::vector<SeenSide>& sides);

  /// Of the left side, at its block's end.
  void judge_sources(const Slide& slide, const std::vector<SeenSide>& sides,
                     const SeenSources& seen);

  /// Each name of the program's that the step's text or question has in code must be in one of the
  /// pictures or rows of code, and so must each line that it points at.
  void judge_names(const Slide& slide, const std::vector<SeenSide>& sides,
                   const std::vector<std::string>& code);

  std::size_t numbers_checked = 0;
  std::size_t sources_checked = 0;

 private:
  SharedTrace run_named(const Slide& slide, const std::string& stage, const std::string& origin);
  std::vector<SharedTrace> runs_named(const Slide& slide, const std::vector<SeenSide>& sides);
  const PlainReplay& replay_of(const SharedTrace& trace, const model::Block& block);

  Painter painter_;
  runs::RecordedRuns recordings_;
  std::map<std::string, SharedTrace> runs_;
  std::map<const model::Block*, PlainReplay> replays_;
};

}  // namespace smemlab::test
