// One warp waits for another through a flag with no fence.
#include "case.h"

__global__ void hand_over(int* out) {
  __shared__ volatile int ready;
  __shared__ int value;
  if (threadIdx.x == 0) ready = 0, value = 0;
  __syncthreads();
  if (threadIdx.x == 32) {
    value = 42;  // expect: race
#ifdef FIXED
    __threadfence_block();
#endif
    ready = 1;
  } else if (threadIdx.x == 0) {
    while (ready == 0) {
    }
#ifdef FIXED
    __threadfence_block();
#endif
    *out = value;  // expect: race
  }
}

int main() {
  int* out = unwritten(1);
  hand_over<<<1, 64>>>(out);
  return finish(holds(out, 42));
}
// cause: flag-without-fence
