#pragma once

#include <map>

#include "gui/platform/landmarks.h"
#include "gui/state/session.h"
#include "gui/views/views.h"
#include "presentation/figures.h"
#include "tests/truth/referee.h"

namespace smemlab::gui {

/// Reads a lesson's screen back from what was drawn in the last frame.
class ScreenReader {
 public:
  /// Call `listen` before the frame.
  ScreenReader(Session& session, Views& views, const Landmarks& landmarks)
      : session_(session), views_(views), landmarks_(landmarks) {}
  ~ScreenReader() { views_.watcher = {}; }
  ScreenReader(const ScreenReader&) = delete;
  ScreenReader& operator=(const ScreenReader&) = delete;

  void listen() {
    pictures_.clear();
    views_.watcher = [this](const scene::ViewInfo& view, std::size_t side,
                            const scene::Scene& scene) {
      (pictures_[{side, view.name}] = test::read_picture(scene)).view = view.name;
      for (const scene::Target& target : scene.targets) {
        if (side == 0 && target.name == "sentence") sentence = target.tip({});
      }
    };
  }
  void stop() { views_.watcher = {}; }

  [[nodiscard]] std::string text(const std::string& landmark) const {
    const auto area = landmarks_.find(landmark);
    return area ? area->text : "";
  }

  [[nodiscard]] std::vector<test::SeenSide> sides() const {
    const Playback& playback = session_.comparison.playback;
    std::vector<test::SeenSide> sides;
    for (std::size_t column = 0; landmarks_.find(fmt::format("title {}", column)); ++column) {
      test::SeenSide& seen = sides.emplace_back(test::SeenSide{
          text(fmt::format("title {}", column)), text(fmt::format("origin {}", column)),
          text(fmt::format("outcome {}", column))});
      const auto side = playback.side_of(column);
      if (!side) continue;
      seen.position = playback.player.side(*side).point().position;
      for (const auto& [key, picture] : pictures_) {
        if (key.first == *side) seen.pictures.push_back(picture);
      }
    }
    return sides;
  }

  /// The rows that are wholly in view.
  [[nodiscard]] std::vector<std::string> code() const {
    std::vector<std::string> rows;
    for (std::size_t row = 0; const auto area = landmarks_.find(fmt::format("code row {}", row));
         ++row) {
      if (!area->clipped) rows.push_back(area->text);
    }
    return rows;
  }

  std::string sentence;  ///< below the left picture

 private:
  Session& session_;
  Views& views_;
  const Landmarks& landmarks_;
  std::map<std::pair<std::size_t, std::string>, test::SeenPicture> pictures_;
};

}  // namespace smemlab::gui
