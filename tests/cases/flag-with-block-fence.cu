// The last block hands a value to the first, behind a volatile flag.
#include "case.h"

__global__ void hand_over(volatile int* ready, int* value, int* out) {
  if (threadIdx.x != 0) return;
  if (blockIdx.x == gridDim.x - 1) {
    *value = 42;  // expect: race
#ifdef FIXED
    __threadfence();
#else
    __threadfence_block();
#endif
    *ready = 1;
  } else if (blockIdx.x == 0) {
    while (*ready == 0) {
    }
    __threadfence();
    *out = *value;  // expect: race
  }
}

int main() {
  int* out = unwritten(1);
  hand_over<<<3, 32>>>(zeros(1), zeros(1), out);
  return finish(holds(out, 42));
}
// cause: flag-without-fence
