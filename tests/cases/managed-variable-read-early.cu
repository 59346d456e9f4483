// A kernel finds a `__managed__` variable through a stored pointer, and the host does not wait.
#include "case.h"

__managed__ int total = 1;
__managed__ int* target;

__global__ void add() { atomicAdd(target, threadIdx.x); }

int main() {
  target = &total;
  add<<<1, 64>>>();
#ifdef FIXED
  cudaDeviceSynchronize();
#endif
  return finish(total == 1 + 63 * 32);  // expect: missing-sync
}
// cause: host-did-not-wait
