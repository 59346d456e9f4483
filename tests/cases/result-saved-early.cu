// The result goes straight to a file, so no instruction of the program's touches it.
#include "case.h"

__global__ void number(int* out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 7; }

int main() {
  constexpr size_t kCount = 8192;
  int* out;
  cudaMallocHost(&out, kCount * sizeof(int));
  number<<<kCount / 256, 256>>>(out);
#ifdef FIXED
  cudaDeviceSynchronize();
#endif
  return finish(std::fwrite(out, sizeof(int), kCount, std::tmpfile()) == kCount);  // expect: missing-sync
}
// cause: host-did-not-wait
