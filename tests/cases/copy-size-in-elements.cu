// The copy to the device counts elements, and a copy within the device carries the gap along.
#include "case.h"

__global__ void twice(const int* in, int* out) {
  out[threadIdx.x] = 2 * in[threadIdx.x];  // expect: uninitialized-read
}

int main() {
  int host[128], *staged = unwritten(128), *in = unwritten(128), *out = unwritten(128);
  for (int i = 0; i < 128; ++i) host[i] = i;
#ifdef FIXED
  cudaMemcpy(staged, host, sizeof host, cudaMemcpyHostToDevice);
#else
  cudaMemcpy(staged, host, 128, cudaMemcpyHostToDevice);
#endif
  cudaMemcpy(in, staged + 1, 127 * sizeof(int), cudaMemcpyDeviceToDevice);
  twice<<<1, 127>>>(in, out);
  return finish(holds(out, 127, [](int i) { return 2 * (i + 1); }));
}
// cause: upload-too-short
