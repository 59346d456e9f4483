// What the host side of a case needs.
#pragma once

#include <cstdio>

/// Device memory that holds `value(0)` to `value(count - 1)`.
template <typename Value>
auto filled(int count, Value value) {
  using Element = decltype(value(0));
  Element* host = new Element[count];
  Element* device = nullptr;
  for (int i = 0; i < count; ++i) host[i] = value(i);
  cudaMalloc(&device, count * sizeof(Element));
  cudaMemcpy(device, host, count * sizeof(Element), cudaMemcpyHostToDevice);
  delete[] host;
  return device;
}

inline int* zeros(int count) {
  return filled(count, [](int) { return 0; });
}

inline int* ramp(int count) {
  return filled(count, [](int i) { return i; });
}

template <typename Element = int>
Element* unwritten(int count) {
  Element* device = nullptr;
  cudaMalloc(&device, count * sizeof(Element));
  return device;
}

/// Whether device memory holds `value(0)` to `value(count - 1)`.
template <typename Element, typename Value>
bool holds(const Element* device, int count, Value value) {
  Element* host = new Element[count];
  bool right =
      cudaMemcpy(host, device, count * sizeof(Element), cudaMemcpyDeviceToHost) == cudaSuccess;
  for (int i = 0; right && i < count; ++i) right = host[i] == value(i);
  delete[] host;
  return right;
}

inline bool holds(const int* device, int value) {
  return holds(device, 1, [=](int) { return value; });
}

inline int finish(bool right) {
  std::puts(right ? "PASS" : "FAIL");
  return right ? 0 : 1;
}
