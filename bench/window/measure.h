#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <string_view>
#include <vector>

/// Times are in milliseconds.
namespace smemlab::bench {

template <typename Work>
double wall_time(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

/// The mean processor time of `work`, over some calls.
template <typename Work>
double mean_time(int calls, Work&& work) {
  const std::clock_t start = std::clock();
  for (int call = 0; call < calls; ++call) work();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / calls;
}

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

inline void print_row(std::string_view what, double ours, double other) {
  fmt::print("{}\t{:.4f}\t{:.4f}\n", what, ours, other);
  std::fflush(stdout);
}

}  // namespace smemlab::bench
