// Rotates an array by one place. An extern declaration of a pointer is no array.
#include <cstdio>

constexpr int kThreads = 128;

__global__ void rotate(float* data) {
#ifdef FIXED
  extern __shared__ float ring[];
#else
  extern __shared__ float* ring;
#endif
  const int t = threadIdx.x;
  ring[t] = data[t];  // expect: uninitialized-read
  __syncthreads();
  data[t] = ring[(t + 1) % kThreads];  // expect if reached: uninitialized-read
}

int main() {
  float data[kThreads], *dData;
  for (int t = 0; t < kThreads; ++t) data[t] = t;
  cudaMalloc(&dData, sizeof data);
  cudaMemcpy(dData, data, sizeof data, cudaMemcpyHostToDevice);
  rotate<<<1, kThreads, sizeof data>>>(dData);
  bool right = cudaMemcpy(data, dData, sizeof data, cudaMemcpyDeviceToHost) == cudaSuccess;
  for (int t = 0; t < kThreads; ++t) right &= data[t] == (t + 1) % kThreads;
  puts(right ? "PASS" : "FAIL");
  return !right;
}
// cause: extern-pointer
