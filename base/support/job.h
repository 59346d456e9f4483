#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>

namespace smemlab {

struct Progress {
  std::string activity;            ///< "compiling scan.cu", "launch 2: matmul"
  std::optional<double> fraction;  ///< 0 to 1, where it is known
};

/// How slow work reports to whoever waits for it, and learns that it should throw `Cancelled`.
struct Job {
  std::stop_token stop;
  std::function<void(const Progress&)> report = [](const Progress&) {};
};

}  // namespace smemlab
