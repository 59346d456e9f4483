// One stream reads what another still writes.
#include "case.h"

__global__ void produce(int* data) { data[threadIdx.x] = threadIdx.x; }  // expect: race

__global__ void consume(const int* data, int* out) {
  out[threadIdx.x] = data[threadIdx.x] + 1;  // expect: race
}

int main() {
  int *data = zeros(64), *out = unwritten(64);
  cudaStream_t first, second;
  cudaEvent_t produced;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaEventCreate(&produced);
  produce<<<1, 64, 0, first>>>(data);
#ifdef FIXED
  cudaEventRecord(produced, first);
  cudaStreamWaitEvent(second, produced);
#endif
  consume<<<1, 64, 0, second>>>(data, out);
  return finish(holds(out, 64, [](int i) { return i + 1; }));
}
// cause: streams-unordered
