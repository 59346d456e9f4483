// A tile is fetched with cuda::memcpy_async, and the block meets without waiting at the copy's barrier.
// flags: -arch=sm_80
#include <cooperative_groups.h>

#include <cuda/barrier>

#include "case.h"

__global__ void reverse(const int* in, int* out) {
  __shared__ int tile[128];
  __shared__ cuda::barrier<cuda::thread_scope_block> filled;
  const auto block = cooperative_groups::this_thread_block();
  if (threadIdx.x == 0) init(&filled, block.size());
  block.sync();
  for (int row = 0; row < 3; ++row) {
    cuda::memcpy_async(block, tile, in + 128 * row, sizeof tile, filled);  // expect: missing-sync
#ifdef FIXED
    filled.arrive_and_wait();
#else
    block.sync();
#endif
    out[128 * row + threadIdx.x] = tile[127 - threadIdx.x];  // expect: missing-sync
    block.sync();
  }
}

int main() {
  int* out = zeros(384);
  reverse<<<1, 128>>>(ramp(384), out);
  return finish(holds(out, 384, [](int i) { return i ^ 127; }));
}
// cause: copy-not-awaited
