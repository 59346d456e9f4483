#include "runner/notices.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace smemlab::runner {
namespace {

using runtime::Notice;
using Kind = model::Problem::Kind;

constexpr std::size_t most_notes = 32;
constexpr std::chrono::minutes longest_start{6};  // `ptxas` gets five

}  // namespace

void Notices::feed(std::string_view bytes) {
  pending_ += bytes;
  std::size_t used = 0;
  for (; pending_.size() - used >= sizeof(Notice); used += sizeof(Notice)) {
    Notice notice;
    std::memcpy(&notice, &pending_[used], sizeof notice);
    notice.text.back() = '\0';
    take(notice);
  }
  pending_.erase(0, used);
}

void Notices::note(const std::string& message, const runtime::Frames& frames) {
  const HostProblem problem{Kind::note, message, frames};
  if (notes_.size() < most_notes && std::ranges::count(notes_, problem) == 0) {
    notes_.push_back(problem);
  }
}

void Notices::take(const Notice& notice) {
  const std::string text = notice.text.data();
  switch (notice.kind) {
    case Notice::Kind::cannot_start:
      start_failure = text;
      break;
    case Notice::Kind::starting:
      clock_start = std::chrono::steady_clock::now() + longest_start;
      break;
    case Notice::Kind::started:
      clock_start = std::chrono::steady_clock::now();
      break;
    case Notice::Kind::progress:
      progress = {text, notice.fraction};
      break;
    case Notice::Kind::extension:
      extension = std::chrono::duration<double>(notice.seconds);
      break;
    case Notice::Kind::timing:
      timings.push_back({.launch = notice.launch,
                         .kernel = text,
                         .median_us = notice.median_us,
                         .low_us = notice.low_us,
                         .high_us = notice.high_us,
                         .busy = notice.busy});
      break;
    case Notice::Kind::note:
      note(text, notice.frames);
      break;
    case Notice::Kind::crashed:
      ending = {Kind::program_failed, text, notice.frames};
      break;
    case Notice::Kind::not_done:
    case Notice::Kind::past_limit:
      ending = {Kind::not_done, text, notice.frames, notice.kind == Notice::Kind::past_limit};
      break;
    case Notice::Kind::interrupted:
      interruption = notice.frames;
      break;
  }
}

std::vector<HostProblem> Notices::problems() const {
  std::vector<HostProblem> all = notes_;
  if (ending) all.push_back(*ending);
  return all;
}

}  // namespace smemlab::runner
