#pragma once

#include <cstdio>
#include <vector>

/// Whole numbers from `low` to `high`, the same on every run.
template <typename T>
std::vector<T> made_up(int count, int low, int high) {
  static unsigned state = 1;
  std::vector<T> values(count);
  for (T& value : values) {
    state = state * 1664525 + 1013904223;
    value = static_cast<T>(low + static_cast<int>((state >> 8) % (high - low + 1)));
  }
  return values;
}

template <typename T>
T* upload(const std::vector<T>& values) {
  T* device = nullptr;
  cudaMalloc(&device, values.size() * sizeof(T));
  cudaMemcpy(device, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return device;
}

template <typename T>
T* zeros(int count) {
  return upload(std::vector<T>(count));
}

template <typename T>
void download(const T* device, int count) {
  std::vector<T> values(count);
  cudaMemcpy(values.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost);
}
