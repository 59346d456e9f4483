// CUB's block primitives share one union, with no barrier between two of them.
#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

#include "case.h"

using Load = cub::BlockLoad<int, 128, 2, cub::BLOCK_LOAD_TRANSPOSE>;
using Scan = cub::BlockScan<int, 128>;
using Reduce = cub::BlockReduce<int, 128>;

__global__ void scan(const int* in, int* out, int* total) {
  __shared__ union {
    Load::TempStorage load;
    Scan::TempStorage scan;
    Reduce::TempStorage reduce;
  } storage;
  int items[2];
  Load(storage.load).Load(in, items);  // expect: race
#ifdef FIXED
  __syncthreads();
#endif
  Scan(storage.scan).InclusiveSum(items, items);  // expect: race
  __syncthreads();
  const int sum = Reduce(storage.reduce).Sum(1);
  if (threadIdx.x == 0) *total = sum;
  for (int k = 0; k < 2; ++k) out[2 * threadIdx.x + k] = items[k];
}

int main() {
  int *out = zeros(256), *total = zeros(1);
  scan<<<1, 128>>>(ramp(256), out, total);
  return finish(holds(total, 128) && holds(out, 256, [](int i) { return i * (i + 1) / 2; }));
}
// cause: barrier-missing
