#pragma once

#include "course/lesson.h"
#include "replay/player.h"

namespace smemlab::course {

/// Moves a player that shows the scene's stages to its moments, cells and colouring. A stage that
/// does not compile has no side. False if a moment was not found; the rest still applies.
bool show_scene(replay::Player& player, const SceneSpec& scene);

/// The scene that the lesson's last page takes after; null if no step is marked `summary`.
const SceneSpec* summary_scene(const Lesson& lesson);

/// Whether the stage is there to show a wrong output, and this run happened to give the right one.
bool is_lucky(const Stage& stage, const model::Trace& trace);

}  // namespace smemlab::course
