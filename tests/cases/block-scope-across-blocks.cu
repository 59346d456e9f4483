// An atomic that is atomic only within its block.
#include "case.h"

__global__ void count(int* total) {
#ifdef FIXED
  atomicAdd(total, 1);
#else
  atomicAdd_block(total, 1);  // expect: race
#endif
}

int main() {
  int* total = zeros(1);
  count<<<4, 32>>>(total);
  return finish(holds(total, 128));
}
// cause: scope-too-narrow
