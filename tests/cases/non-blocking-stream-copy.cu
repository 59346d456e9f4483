// A blocking copy does not wait for a non-blocking stream.
#include "case.h"

__global__ void produce(int* data) { data[threadIdx.x] = threadIdx.x; }  // expect: race

int main() {
  int host[64], *data = zeros(64);
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  produce<<<1, 64, 0, stream>>>(data);
#ifdef FIXED
  cudaStreamSynchronize(stream);
#endif
  cudaMemcpy(host, data, sizeof host, cudaMemcpyDeviceToHost);  // expect: race
  return finish(host[63] == 63);
}
// cause: streams-unordered
