// A block-wide cuda::pipeline of two stages, with no __syncthreads() in its loop.
// flags: -arch=sm_80
#include <cooperative_groups.h>

#include <cuda/pipeline>

#include "case.h"

__global__ void sums(const int* in, int* out, int rows) {
  __shared__ int tile[2][96];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  const auto block = cooperative_groups::this_thread_block();
  auto pipeline = cuda::make_pipeline(block, &state);
  int sum = 0;
  for (int row = 0, fetched = 0; row < rows; ++row) {
    for (; fetched < rows && fetched < row + 2; ++fetched) {
      pipeline.producer_acquire();
      cuda::memcpy_async(block, tile[fetched % 2], in + 96 * fetched, sizeof tile[0], pipeline);
      pipeline.producer_commit();
    }
    pipeline.consumer_wait();
    sum += tile[row % 2][95 - threadIdx.x];
    pipeline.consumer_release();
  }
  out[96 * blockIdx.x + threadIdx.x] = sum;
}

int main() {
  int* out = zeros(192);
  sums<<<2, 96>>>(ramp(5 * 96), out, 5);
  return finish(holds(out, 192, [](int i) { return 5 * (95 - i % 96) + 960; }));
}
