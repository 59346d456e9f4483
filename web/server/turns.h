#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>

namespace smemlab::server {

/// Lets a few requests work at a time, in the order in which they came.
class Turns {
 public:
  Turns(unsigned working, unsigned waiting) : working_(working), waiting_(waiting) {}

  /// Calls `work` when its turn has come. False, at once, if too many are waiting.
  template <typename Work>
  bool take(Work&& work) {
    {
      std::unique_lock lock(mutex_);
      if (issued_ - finished_ >= working_ + waiting_) return false;
      const std::uint64_t ticket = issued_++;
      changed_.wait(lock, [&] { return ticket < finished_ + working_; });
    }
    const Finish finish{*this};
    work();
    return true;
  }

 private:
  struct Finish {
    Turns& turns;
    ~Finish() {
      const std::scoped_lock lock(turns.mutex_);
      ++turns.finished_;
      turns.changed_.notify_all();
    }
  };

  unsigned working_;
  unsigned waiting_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t issued_ = 0;
  std::uint64_t finished_ = 0;
};

}  // namespace smemlab::server
