// The host refills one half of a pinned buffer while the other is on its way.
#include "case.h"

int main() {
  int *staging, *device = unwritten(4 * 100);
  cudaMallocHost(&staging, 2 * 100 * sizeof(int));
  cudaEvent_t sent[2];
  for (cudaEvent_t& event : sent) cudaEventCreate(&event);
  for (int piece = 0; piece < 4; ++piece) {
    int* half = staging + piece % 2 * 100;
#ifdef FIXED
    cudaEventSynchronize(sent[piece % 2]);
#endif
    for (int i = 0; i < 100; ++i) half[i] = piece * 100 + i;  // expect: missing-sync
    cudaMemcpyAsync(device + piece * 100, half, 100 * sizeof(int), cudaMemcpyHostToDevice);
    cudaEventRecord(sent[piece % 2]);
  }
  return finish(holds(device, 400, [](int i) { return i; }));
}
// cause: host-did-not-wait
