// Each thread waits for its own copy only after the barrier, and then reads a cell of the other warp.
// flags: -arch=sm_80
#include <cuda_pipeline_primitives.h>

#include "case.h"

__global__ void swap_halves(const int* in, int* out) {
  __shared__ int tile[64];
  const int t = threadIdx.x;
  __pipeline_memcpy_async(&tile[t], &in[t], sizeof(int));  // expect: race
  __pipeline_commit();
#ifdef FIXED
  __pipeline_wait_prior(0);
  __syncthreads();
#else
  __syncthreads();
  __pipeline_wait_prior(0);
#endif
  out[t] = tile[t ^ 32];  // expect: race
}

int main() {
  int* out = zeros(64);
  swap_halves<<<1, 64>>>(ramp(64), out);
  return finish(holds(out, 64, [](int i) { return i ^ 32; }));
}
// cause: second-barrier-missing
