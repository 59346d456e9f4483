// One thread of each block adds under a lock in global memory.
#include "case.h"

__global__ void add(int* lock, int* total) {
  if (threadIdx.x != 0) return;
  while (atomicCAS(lock, 0, 1) != 0) {
  }
#ifdef FIXED
  __threadfence();
#endif
  *total += blockIdx.x;  // expect: race
#ifdef FIXED
  __threadfence();
#endif
  atomicExch(lock, 0);
}

int main() {
  int* total = zeros(1);
  add<<<40, 32>>>(zeros(1), total);
  return finish(holds(total, 39 * 20));
}
// cause: lock-without-fence
