// A helper and its kernel each have a name for the dynamic memory, and use it one after the other.
#include <cstdio>

__device__ int from_next(int value) {
  extern __shared__ int scratch[];
  scratch[threadIdx.x] = value;
  __syncthreads();
  const int next = scratch[(threadIdx.x + 1) % 32];
  __syncthreads();
  return next;
}

__constant__ int offset;

__global__ void shuffle_about(int* out) {
  extern __shared__ int row[];
  const int next = from_next(threadIdx.x);
  row[threadIdx.x] = next;
  __syncthreads();
  out[threadIdx.x] = row[31 - threadIdx.x] + offset;
}

int main() {
  const int five = 5;
  int *out, got[32];
  cudaMalloc(&out, sizeof got);
  cudaMemcpyToSymbol(offset, &five, sizeof five);
  shuffle_about<<<1, 32, sizeof got>>>(out);
  cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
  cudaDeviceReset();
  const bool is_right = got[0] == 5 && got[1] == 36;
  puts(is_right ? "PASS" : "FAIL");
  return !is_right;
}
