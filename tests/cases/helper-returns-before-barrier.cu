// A helper's `return` is no exit: its threads go on, past the barrier.
#include "case.h"

__device__ void load(int* tile, const int* in, int n) {
#ifdef FIXED
  if (threadIdx.x < n) tile[threadIdx.x] = in[threadIdx.x];
#else
  if (threadIdx.x >= n) return;
  tile[threadIdx.x] = in[threadIdx.x];
#endif
  __syncthreads();  // expect: divergent-barrier
}

__global__ void flip(const int* in, int* out, int n) {
  __shared__ int tile[64];
  load(tile, in, n);
  if (threadIdx.x < n) out[threadIdx.x] = tile[n - 1 - threadIdx.x];
}

int main() {
  int* out = unwritten(32);
  flip<<<1, 64>>>(ramp(32), out, 32);
  return finish(holds(out, 32, [](int i) { return 31 - i; }));
}
// cause: barrier-not-reached
