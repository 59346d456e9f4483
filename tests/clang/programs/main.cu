// Runs `compute` with 64 threads on 256 integers and floats, and prints what it wrote.
#include <cstdio>

constexpr int kInputs = 256;
constexpr int kOutputs = 16384;

template <typename T, int Count>
T* on_device(const T (&host)[Count]) {
  T* device = nullptr;
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
  return device;
}

int main() {
  static int in[kInputs];
  static float reals[kInputs];
  static long long out[kOutputs];
  static double results[kOutputs];
  unsigned state = 1;
  for (int i = 0; i < kInputs; ++i) {
    state = state * 1664525 + 1013904223;
    in[i] = static_cast<int>(state) >> (i % 4 * 9);
    reals[i] = static_cast<float>(static_cast<int>(state) % 100000) / 1023;
  }
  long long* device_out = on_device(out);
  double* device_results = on_device(results);
  compute<<<1, 64>>>(on_device(in), on_device(reals), device_out, device_results);
  cudaMemcpy(out, device_out, sizeof out, cudaMemcpyDeviceToHost);
  cudaMemcpy(results, device_results, sizeof results, cudaMemcpyDeviceToHost);
  for (int i = 0; i < kOutputs; ++i) {
    if (out[i] != 0) printf("out %d %lld\n", i, out[i]);
    if (results[i] != 0) printf("result %d %a\n", i, results[i]);
  }
}
