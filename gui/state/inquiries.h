#pragma once

#include <array>

#include "gui/state/comparison.h"

namespace smemlab::gui {

/// Answers what the player's sides ask about their buffers, off the window's thread.
class Inquiries {
 public:
  Inquiries(Workers& workers, Playback& playback, Notices& notices)
      : workers_(workers), playback_(playback), notices_(notices) {}

  /// Starts work only while the buffers `are_shown`. True if an answer has come.
  bool update(bool are_shown);
  void cancel();
  [[nodiscard]] std::optional<Progress> progress() const;

 private:
  struct Work {
    SharedTrace trace;
    model::Inquiry inquiry;
    Task<model::Inspection> task;
  };

  Workers& workers_;
  Playback& playback_;
  Notices& notices_;
  std::array<Work, replay::Player::max_sides> work_;
};

}  // namespace smemlab::gui
