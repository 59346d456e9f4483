// Half of the block skips a barrier in each round, and goes straight into an inner loop.
#include "case.h"

__global__ void sums(int* data) {
  int sum = 0;
  for (int round = 0; round < 3; ++round) {
#ifndef FIXED
    if (threadIdx.x < 32)
#endif
      __syncthreads();  // expect: divergent-barrier
    for (int k = 0; k < threadIdx.x && k < 8; ++k) ++sum;
  }
  data[threadIdx.x] = sum;
}

int main() {
  int* data = zeros(64);
  sums<<<1, 64>>>(data);
  return finish(holds(data, 64, [](int i) { return 3 * (i < 8 ? i : 8); }));
}
// cause: barrier-not-reached
