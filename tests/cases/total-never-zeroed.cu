// A sum into a total that the host did not clear.
#include "case.h"

__global__ void sum(const int* in, int* total) {
  atomicAdd(total, in[blockIdx.x * blockDim.x + threadIdx.x]);  // expect: uninitialized-read
}

int main() {
  int* total = unwritten(1);
#ifdef FIXED
  cudaMemset(total, 0, sizeof(int));
#endif
  sum<<<4, 64>>>(ramp(256), total);
  return finish(holds(total, 255 * 128));
}
// cause: start-value-missing
