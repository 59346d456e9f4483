// Lanes that have left are ordered only if the mask names them.
#include "case.h"

__global__ void gather(int* out) {
  __shared__ int cells[32];
  cells[threadIdx.x] = threadIdx.x;  // expect: race
#ifdef FIXED
  __syncwarp();
#endif
  if (threadIdx.x >= 16) return;
  __syncwarp(0xFFFF);
  out[threadIdx.x] = cells[threadIdx.x + 16];  // expect: race
}

int main() {
  int* out = unwritten(16);
  gather<<<1, 32>>>(out);
  return finish(holds(out, 16, [](int i) { return i + 16; }));
}
// cause: barrier-missing
