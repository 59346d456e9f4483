#include <cuda_pipeline_primitives.h>

// Each output is the sum of an input and the next one in its
// block, round the end.
__global__ void pairs(const int* in, int* out, int n) {
  __shared__ int tile[64];
  const int t = threadIdx.x, i = blockIdx.x * 64 + t;
  if (i < n) {
    __pipeline_memcpy_async(&tile[t], &in[i], sizeof(int));
  } else {
    tile[t] = 0;
  }
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
  if (i < n) out[i] = tile[t] + tile[(t + 1) % 64];
}
