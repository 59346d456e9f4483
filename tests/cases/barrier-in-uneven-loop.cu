// Each thread goes round as often as its number.
#include "case.h"

__global__ void count(int* out) {
  int rounds = 0;
#ifdef FIXED
  for (int k = 0; k < blockDim.x; ++k) {
    if (k < threadIdx.x) ++rounds;
    __syncthreads();
  }
#else
  for (int k = 0; k < threadIdx.x; ++k) {
    ++rounds;
    __syncthreads();  // expect: divergent-barrier
  }
#endif
  out[threadIdx.x] = rounds;
}

int main() {
  int* out = unwritten(64);
  count<<<1, 64>>>(out);
  return finish(holds(out, 64, [](int i) { return i; }));
}
// cause: barrier-not-reached
