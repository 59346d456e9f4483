// A producer warp and a consumer warp. The producer must arrive after its stores.
#include "case.h"

__global__ void pass(int* out) {
  __shared__ int box[32];
  if (threadIdx.x < 32) box[threadIdx.x] = 0;
  __syncthreads();
  if (threadIdx.x < 32) {
#ifndef FIXED
    asm volatile("bar.arrive 1, 64;" ::: "memory");
#endif
    box[threadIdx.x] = threadIdx.x;  // expect: race
#ifdef FIXED
    asm volatile("bar.arrive 1, 64;" ::: "memory");
#endif
  } else if (threadIdx.x < 64) {
    asm volatile("bar.sync 1, 64;" ::: "memory");
    out[threadIdx.x - 32] = box[63 - threadIdx.x];  // expect: race
  }
}

int main() {
  int* out = unwritten(32);
  pass<<<1, 96>>>(out);
  return finish(holds(out, 32, [](int i) { return 31 - i; }));
}
// cause: named-barrier-misplaced
