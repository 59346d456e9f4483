// A helper's scratch array is the kernel's own tile under another name.
#include <cstdio>

__device__ int from_next(int value) {
  extern __shared__ int scratch[];  // expect: aliased-arrays
  scratch[threadIdx.x] = value;
  __syncthreads();
  const int next = scratch[(threadIdx.x + 1) % 32];
  __syncthreads();
  return next;
}

__global__ void mirror(int* out) {
  extern __shared__ int row[];
  int next = 0;
#ifdef FIXED
  next = from_next(1);
#endif
  row[threadIdx.x] = threadIdx.x;
  __syncthreads();
#ifndef FIXED
  next = from_next(1);
#endif
  out[threadIdx.x] = row[31 - threadIdx.x] + next;
}

int main() {
  int *out, got[32];
  cudaMalloc(&out, sizeof got);
  mirror<<<1, 32, sizeof got>>>(out);
  cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
  cudaFree(out);
  puts(got[0] == 32 ? "PASS" : "FAIL");
  return got[0] != 32;
}
