// Rotates an array by one place, in a buffer whose size the launch gives.
#include <cstdio>

constexpr int kThreads = 128;

__global__ void rotate(float* data) {
  extern __shared__ float ring[];
  const int t = threadIdx.x;
  ring[t] = data[t];  // expect: out-of-bounds
  __syncthreads();
  data[t] = ring[(t + 1) % kThreads];  // expect: out-of-bounds
}

int main() {
  float data[kThreads], *dData;
  for (int t = 0; t < kThreads; ++t) data[t] = t;
  cudaMalloc(&dData, sizeof data);
  cudaMemcpy(dData, data, sizeof data, cudaMemcpyHostToDevice);
#ifdef FIXED
  rotate<<<1, kThreads, kThreads * sizeof(float)>>>(dData);
#else
  rotate<<<1, kThreads, kThreads>>>(dData);
#endif
  bool right = cudaMemcpy(data, dData, sizeof data, cudaMemcpyDeviceToHost) == cudaSuccess;
  for (int t = 0; t < kThreads; ++t) right &= data[t] == (t + 1) % kThreads;
  puts(right ? "PASS" : "FAIL");
  return !right;
}
// cause: dynamic-size-in-elements
