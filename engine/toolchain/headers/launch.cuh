// The buffers of `--launch`. This comes before the user's file, whose macros might break it.
#pragma once

#include <cfloat>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <functional>
#include <limits>
#include <type_traits>
#include <vector>

extern "C" void smemlab_fill(const char* name, const char* fill, const long long* sizes,
                             size_t dimensions, size_t parts, double lowest, double highest,
                             bool is_whole, double* values);
extern "C" void smemlab_refuse(const char* cause);

namespace smemlab_launch {

/// What a type is made of: `float` of `float4`, and else the type itself.
template <typename Type, typename = void>
struct PartOf {
  using Part = Type;
};
template <typename Type>
struct PartOf<Type, std::void_t<decltype(Type::x)>> {
  using Part = std::conditional_t<std::is_constructible_v<Type, double>, Type, decltype(Type::x)>;
};

/// A number that is not built in is a `__half`, or has a float's range.
template <typename Number>
double highest_of() {
  if constexpr (std::is_arithmetic_v<Number>) {
    return std::numeric_limits<Number>::max();
  } else {
    constexpr double highest_half = 65504;
    return static_cast<double>(static_cast<Number>(1e30)) > FLT_MAX ? highest_half : FLT_MAX;
  }
}

inline std::vector<std::function<void()>> reports;

template <typename Type>
Type* buffer(const char* name, const std::vector<long long>& sizes, const char* fill) {
  long long count = 1;
  for (const long long size : sizes)
    count = size < 1 || size > (1 << 28) || count > (1 << 28) ? 0 : count * size;
  using Part = typename PartOf<Type>::Part;
  constexpr bool is_number = std::is_constructible_v<Part, double>;
  Type* device = nullptr;
  if (count < 1 || count > (1 << 28) || cudaMalloc(&device, count * sizeof(Type)) != cudaSuccess) {
    smemlab_refuse(
        "a buffer of --launch has from 1 to 268,435,456 elements, and must fit on the device");
  }
  std::vector<Part> before(count * sizeof(Type) / sizeof(Part));
  const size_t bytes = before.size() * sizeof(Part);
  if constexpr (is_number) {
    std::vector<double> values(before.size());
    const double highest = highest_of<Part>();
    const double lowest =
        std::is_unsigned_v<Part> ? 0 : -highest - (std::is_integral_v<Part> ? 1 : 0);
    smemlab_fill(name, fill, sizes.data(), sizes.size(), sizeof(Type) / sizeof(Part), lowest,
                 highest, std::is_integral_v<Part>, values.data());
    for (size_t at = 0; at < values.size(); ++at) before[at] = static_cast<Part>(values[at]);
  }
  if (std::strcmp(fill, "unwritten") != 0)
    cudaMemcpy(device, before.data(), bytes, cudaMemcpyHostToDevice);
  reports.push_back([=] {
    std::vector<Part> after(before.size());
    cudaMemcpy(after.data(), device, bytes, cudaMemcpyDeviceToHost);
    if (std::memcmp(after.data(), before.data(), bytes) == 0) return;
    std::printf("%s =", name);
    if constexpr (is_number) {
      for (size_t at = 0; at < after.size() && at < 8; ++at)
        std::printf(" %g", static_cast<double>(after[at]));
    }
    std::puts(after.size() > 8 || !is_number ? " ..." : "");
  });
  return device;
}

inline int finish() {
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  for (const auto& report : reports) report();
  return 0;
}

}  // namespace smemlab_launch

#define main smemlab_own_main
