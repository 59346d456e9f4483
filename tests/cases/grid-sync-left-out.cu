// A cooperative kernel's second pass reads what other blocks wrote in the first.
#include <cooperative_groups.h>

#include "case.h"

__global__ void rotate(int* first, int* second) {
  const auto grid = cooperative_groups::this_grid();
  const int i = grid.thread_rank(), n = grid.size();
  for (int round = 0; round < 3; ++round) {
    first[i] = second[i] + 1;  // expect: race
#ifdef FIXED
    grid.sync();
#else
    __syncthreads();
#endif
    second[i] = first[(i + 64) % n];  // expect: race
    grid.sync();
  }
}

int main() {
  int *first = zeros(768), *second = ramp(768);
  void* arguments[] = {&first, &second};
  cudaLaunchCooperativeKernel((void*)rotate, 12, 64, arguments);
  return finish(holds(second, 768, [](int i) { return (i + 192) % 768 + 3; }));
}
// cause: second-kernel-missing
