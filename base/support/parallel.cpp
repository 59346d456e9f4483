#include "support/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "support/error.h"

namespace smemlab {

unsigned thread_count(unsigned jobs) {
  return jobs != 0 ? jobs : std::max(1U, std::thread::hardware_concurrency());
}

void in_parallel(std::size_t count, unsigned jobs, const std::string& activity, const Job& job,
                 const std::function<void(std::size_t, const Job&)>& work) {
  if (count == 0) return;
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::size_t done = 0;
  std::exception_ptr failure;
  const Job quiet{.stop = job.stop};
  const auto take_work = [&] {
    try {
      for (std::size_t i = next++; i < count; i = next++) {
        if (job.stop.stop_requested()) throw Cancelled();
        work(i, quiet);
        const std::scoped_lock lock(mutex);
        job.report({activity, static_cast<double>(++done) / static_cast<double>(count)});
      }
    } catch (...) {
      next = count;
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  job.report({activity, 0.0});
  {
    const std::size_t threads = thread_count(jobs);
    std::vector<std::jthread> others;
    for (std::size_t i = 1; i < std::min(threads, count); ++i) others.emplace_back(take_work);
    take_work();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace smemlab
