// A loop runs one past a filter in constant memory, and one past a thread's own window.
#include "case.h"

__constant__ int filter[3] = {1, 2, 1};

__global__ void smooth(const int* in, int* out, int taps) {
  int window[3];
  for (int k = 0; k < taps; ++k) window[k] = in[threadIdx.x + k % 3];  // expect: out-of-bounds
  int sum = 0;
  for (int k = 0; k < taps; ++k) sum += filter[k] * window[k % 3];  // expect: out-of-bounds
  out[threadIdx.x] = sum;
}

int main() {
  int* out = unwritten(32);
#ifdef FIXED
  smooth<<<1, 32>>>(ramp(34), out, 3);
#else
  smooth<<<1, 32>>>(ramp(34), out, 4);
#endif
  return finish(holds(out, 32, [](int i) { return 4 * i + 4; }));
}
// cause: subscript-too-large
