// A helper that is called in a loop waits, and then searches for longer in some threads than in others.
#include "case.h"

__device__ int count_below(int* tile, int value, bool reload) {
  if (reload) {
    __syncthreads();
    tile[threadIdx.x] = threadIdx.x;
    __syncthreads();
  }
  int count = 0;
  while (count < 64 && tile[count] < value) ++count;
  return count;
}

__global__ void ranks(int* data) {
  __shared__ int tile[64];
  int sum = 0;
  for (int round = 0; round < 4; ++round) sum += count_below(tile, data[threadIdx.x], round % 2 == 0);
  data[threadIdx.x] = sum;
}

int main() {
  int* data = ramp(64);
  ranks<<<1, 64>>>(data);
  return finish(holds(data, 64, [](int i) { return 4 * i; }));
}
