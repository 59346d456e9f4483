// flags: -arch=sm_80
#include <cuda_pipeline.h>
__global__ void compute(const int* in, const float* reals, long long* out, double* results) {
  const int t = threadIdx.x;
  __shared__ __align__(16) int tile[256];
  __pipeline_memcpy_async(&tile[4 * t], &in[4 * t], 8, 4);
  __pipeline_commit();
  __pipeline_memcpy_async(&tile[4 * t + 2], &in[t], 4);
  __pipeline_commit();
  __pipeline_wait_prior(1);
  for (int i = 0; i < 2; ++i) out[t] += tile[4 * t + i];
  out[t + 64] = tile[4 * t + 2];
}
