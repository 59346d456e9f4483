// A stencil that overwrites what a neighbouring block still needs.
#include "case.h"

__global__ void shift(const int* in, int* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int next = i + 1 < n ? in[i + 1] : n;  // expect: race
  __syncthreads();
  out[i] = next;  // expect: race
}

int main() {
  int* in = ramp(256);
#ifdef FIXED
  int* out = unwritten(256);
#else
  int* out = in;
#endif
  shift<<<4, 64>>>(in, out, 256);
  return finish(holds(out, 256, [](int i) { return i + 1; }));
}
// cause: blocks-update-in-place
