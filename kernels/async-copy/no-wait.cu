#include <cuda_pipeline_primitives.h>

__device__ void start_copy(int* to, const int* from) {
  __pipeline_memcpy_async(to, from, sizeof(int));
  __pipeline_commit();
}

// Adds up the rows of in, each turned back to front.
__global__ void add_rows(const int* in, int* out, int rows) {
  __shared__ int tile[2][16];
  const int t = threadIdx.x;
  int sum = 0;
  start_copy(&tile[0][t], &in[t]);
  for (int r = 0; r < rows; ++r) {
    const int more = r + 1 < rows;
    if (more)
      start_copy(&tile[(r + 1) % 2][t], &in[(r + 1) * 16 + t]);
    __syncthreads();
    sum += tile[r % 2][15 - t];
    __syncthreads();
  }
  out[t] = sum;
}
