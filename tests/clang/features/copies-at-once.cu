#include <cuda_pipeline.h>
__global__ void compute(const int* in, const float* reals, long long* out, double* results) {
  const int t = threadIdx.x;
  __shared__ __align__(16) int tile[256];
  __pipeline_memcpy_async(&tile[2 * t], &in[2 * t], 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
  out[t] = tile[126 - 2 * t];
}
