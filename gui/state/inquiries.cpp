#include "gui/state/inquiries.h"

namespace smemlab::gui {

bool Inquiries::update(bool are_shown) {
  replay::Player& player = playback_.player;
  bool has_news = false;
  for (std::size_t index = 0; index < work_.size(); ++index) {
    Work& work = work_[index];
    const replay::Side* side = index < player.size() ? &player.side(index) : nullptr;
    if (side == nullptr || side->shared() != work.trace || side->inquiry != work.inquiry) work = {};
    if (work.task.ready()) {
      std::optional<model::Inspection> answer;
      notices_.attempt([&] { answer = work.task.take(); });
      player.answer(index, std::move(answer));
      has_news = true;
    }
    if (side == nullptr || !side->inquiry || work.task.active() || !are_shown) continue;
    work = {side->shared(), *side->inquiry,
            workers_.start<model::Inspection>([trace = side->shared(), inquiry = *side->inquiry,
                                               earlier = side->inspection](const Job& job) {
              job.report({"working out a formula"});
              return inspect(*trace, inquiry, earlier ? &*earlier : nullptr, job);
            })};
  }
  return has_news;
}

void Inquiries::cancel() {
  for (std::size_t index = 0; index < playback_.player.size(); ++index) {
    if (work_[index].task.active()) playback_.player.answer(index, std::nullopt);
  }
  work_ = {};
}

std::optional<Progress> Inquiries::progress() const {
  for (const Work& work : work_) {
    if (work.task.active()) return work.task.progress();
  }
  return std::nullopt;
}

}  // namespace smemlab::gui
