// Breadth-first search of a ring, level by level. Many threads raise one flag, which is no race.
#include <cuda/atomic>

#include "case.h"

constexpr int kNodes = 64, kNone = -1;

__device__ void reach(int* level, int node, int depth, int* changed) {
#ifdef FIXED
  cuda::atomic_ref<int, cuda::thread_scope_device> own(level[node]);
  if (own.load(cuda::memory_order_relaxed) == kNone) own.store(depth, cuda::memory_order_relaxed), *changed = 1;
#else
  if (level[node] == kNone) level[node] = depth, *changed = 1;  // expect: race
#endif
}

__global__ void step(const int* before, int* level, int depth, int* changed) {
  const int node = blockIdx.x * blockDim.x + threadIdx.x;
  if (before[node] != depth) return;
  reach(level, (node + 1) % kNodes, depth + 1, changed);
  reach(level, (node + kNodes - 1) % kNodes, depth + 1, changed);
}

int main() {
  int *level = filled(kNodes, [](int i) { return i == 0 ? 0 : kNone; }), *before = unwritten(kNodes), *changed = zeros(1);
  for (int depth = 0; depth == 0 || holds(changed, 1); ++depth) {
    cudaMemset(changed, 0, sizeof(int));
    cudaMemcpy(before, level, kNodes * sizeof(int), cudaMemcpyDeviceToDevice);
    step<<<2, 32>>>(before, level, depth, changed);
  }
  return finish(holds(level, kNodes, [](int i) { return i < kNodes - i ? i : kNodes - i; }));
}
// cause: test-before-write
