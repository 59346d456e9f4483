// One block counts 10 million random keys in 48 KiB of bins: all the static shared memory there is.
#include <cstdio>
#include <vector>

constexpr int kBins = 12288, kThreads = 1024, kQuads = 2500 * kThreads;

__global__ void histogram(const ushort4* keys, unsigned* totals) {
  __shared__ unsigned bins[kBins];
  for (int i = threadIdx.x; i < kBins; i += kThreads) bins[i] = 0;
  __syncthreads();
  // Four keys a turn, so that the recorded values of `i` leave room for all the accesses.
  for (int i = threadIdx.x; i < kQuads; i += kThreads) {
    atomicAdd(&bins[keys[i].x], 1U);
    atomicAdd(&bins[keys[i].y], 1U);
    atomicAdd(&bins[keys[i].z], 1U);
    atomicAdd(&bins[keys[i].w], 1U);
  }
  __syncthreads();
  for (int i = threadIdx.x; i < kBins; i += kThreads) totals[i] = bins[i];
}

int main() {
  std::vector<unsigned short> keys(4 * kQuads);
  std::vector<unsigned> expected(kBins), totals(kBins);
  unsigned state = 1;
  for (unsigned short& key : keys) {
    state = state * 1664525 + 1013904223;
    ++expected[key = (state >> 8) % kBins];
  }
  ushort4* dKeys;
  unsigned* dTotals;
  cudaMalloc(&dKeys, kQuads * sizeof(ushort4));
  cudaMalloc(&dTotals, kBins * sizeof(unsigned));
  cudaMemcpy(dKeys, keys.data(), kQuads * sizeof(ushort4), cudaMemcpyHostToDevice);
  histogram<<<1, kThreads>>>(dKeys, dTotals);
  cudaMemcpy(totals.data(), dTotals, kBins * sizeof(unsigned), cudaMemcpyDeviceToHost);
  puts(totals == expected ? "PASS" : "FAIL");
  return totals != expected;
}
