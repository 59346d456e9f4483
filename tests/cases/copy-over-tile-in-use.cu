// The next tile's copy starts while other warps may still be reading the last one. Its end is ragged.
// flags: -arch=sm_80
#include "case.h"

__global__ void sums(const int* in, int* out, int n) {
  __shared__ __align__(16) int tile[256];
  const int t = threadIdx.x;
  const unsigned to = __cvta_generic_to_shared(&tile[4 * t]);
  int sum = 0;
  for (int first = 0; first < n; first += 256) {
    const int bytes = 4 * max(0, min(4, n - first - 4 * t));
    const int* from = bytes > 0 ? in + first + 4 * t : in;
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(to), "l"(from), "r"(bytes));  // expect: race
    asm volatile("cp.async.wait_all;" ::: "memory");
    __syncthreads();
    for (int k = 0; k < 4; ++k) sum += tile[64 * k + t];  // expect: race
#ifdef FIXED
    __syncthreads();
#else
    __syncwarp();
#endif
  }
  out[t] = sum;
}

int main() {
  constexpr int n = 398;
  int* out = zeros(64);
  sums<<<1, 64>>>(ramp(n), out, n);
  return finish(holds(out, 64, [](int t) {
    int sum = 0;
    for (int i = t; i < n; i += 64) sum += i;
    return sum;
  }));
}
// cause: second-barrier-missing
