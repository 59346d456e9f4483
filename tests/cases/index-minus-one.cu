// Differences between neighbouring samples within each block.
#include <cstdio>

constexpr int kThreads = 64, kCount = 2 * kThreads;

__global__ void differences(const int* in, int* out) {
  __shared__ int tile[kThreads];
  const int i = blockIdx.x * kThreads + threadIdx.x;
  tile[threadIdx.x] = in[i];
  __syncthreads();
#ifdef FIXED
  const int left = threadIdx.x > 0 ? tile[threadIdx.x - 1] : 0;
#else
  const int left = tile[threadIdx.x - 1];  // expect: out-of-bounds
#endif
  out[i] = tile[threadIdx.x] - left;
}

int main() {
  int in[kCount], out[kCount], *dIn, *dOut;
  for (int i = 0; i < kCount; ++i) in[i] = i * i;
  cudaMalloc(&dIn, sizeof in);
  cudaMalloc(&dOut, sizeof out);
  cudaMemcpy(dIn, in, sizeof in, cudaMemcpyHostToDevice);
  differences<<<kCount / kThreads, kThreads>>>(dIn, dOut);
  bool right = cudaMemcpy(out, dOut, sizeof out, cudaMemcpyDeviceToHost) == cudaSuccess;
  for (int i = 0; i < kCount; ++i) right &= out[i] == in[i] - (i % kThreads ? in[i - 1] : 0);
  puts(right ? "PASS" : "FAIL");
  return !right;
}
// cause: index-below-zero
