// The block that takes the last ticket adds the others' results.
#include "case.h"

__device__ unsigned tickets;

__global__ void sum(const int* in, int* partial, int* total) {
  __shared__ bool last;
  if (threadIdx.x == 0) {
    partial[blockIdx.x] = in[blockIdx.x];  // expect: race
#ifdef FIXED
    __threadfence();
#endif
    last = atomicInc(&tickets, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (last) atomicAdd(total, partial[threadIdx.x]);  // expect: race
}

int main() {
  int* total = zeros(1);
  sum<<<64, 64>>>(ramp(64), unwritten(64), total);
  return finish(holds(total, 63 * 32));
}
// cause: counter-without-fence
