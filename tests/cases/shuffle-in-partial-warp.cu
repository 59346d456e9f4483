// A block of 48 threads has half a warp, whose sum takes in lanes that don't exist.
#include "case.h"

__global__ void sum(const int* in, int* total, int n) {
  int value = threadIdx.x < n ? in[threadIdx.x] : 0;
  for (int by = 16; by > 0; by /= 2) value += __shfl_down_sync(~0U, value, by);  // expect: invalid-shuffle
  if (threadIdx.x % 32 == 0) atomicAdd(total, value);
}

int main() {
  int* total = zeros(1);
#ifdef FIXED
  sum<<<1, 64>>>(ramp(48), total, 48);
#else
  sum<<<1, 48>>>(ramp(48), total, 48);
#endif
  return finish(holds(total, 47 * 24));
}
// cause: partial-warp
