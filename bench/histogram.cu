// A histogram of random bytes: the benchmark whose shared addresses depend on the data. With -DRACY
// it has no atomics, and with -DWIDE it counts each byte in four of 12,288 bins.
#include <cstdio>
#include <cstdlib>
#include <vector>

#ifdef RACY
#define COUNT(bin) ++(bin)
#else
#define COUNT(bin) atomicAdd(&(bin), 1U)
#endif

#ifdef WIDE
constexpr int kCopies = 48, kCounts = 4;
#else
constexpr int kCopies = 1, kCounts = 1;
#endif

constexpr int kBins = 256, kPerThread = 64;

__global__ void histogram(const unsigned char* bytes, int n, unsigned* totals) {
  __shared__ unsigned bins[kCopies * kBins];
  for (int copy = 0; copy < kCopies; ++copy) bins[copy * kBins + threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * kBins + threadIdx.x; i < n; i += gridDim.x * kBins) {
#ifdef WIDE
    const int bin = i % 12 * 4 * kBins + bytes[i];
    COUNT(bins[bin]);
    COUNT(bins[bin + kBins]);
    COUNT(bins[bin + 2 * kBins]);
    COUNT(bins[bin + 3 * kBins]);
#else
    COUNT(bins[bytes[i]]);
#endif
  }
  __syncthreads();
  unsigned total = 0;
  for (int copy = 0; copy < kCopies; ++copy) total += bins[copy * kBins + threadIdx.x];
  atomicAdd(&totals[threadIdx.x], total);
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 1 << 22;
  std::vector<unsigned char> bytes(n);
  std::vector<unsigned> expected(kBins), totals(kBins);
  unsigned state = 1;
  for (unsigned char& byte : bytes) {
    state = state * 1664525 + 1013904223;
    expected[byte = state >> 24] += kCounts;
  }
  unsigned char* dBytes;
  unsigned* dTotals;
  cudaMalloc(&dBytes, n);
  cudaMalloc(&dTotals, kBins * sizeof(unsigned));
  cudaMemcpy(dBytes, bytes.data(), n, cudaMemcpyHostToDevice);
  cudaMemset(dTotals, 0, kBins * sizeof(unsigned));
  histogram<<<n / (kBins * kPerThread) + 1, kBins>>>(dBytes, n, dTotals);
  cudaMemcpy(totals.data(), dTotals, kBins * sizeof(unsigned), cudaMemcpyDeviceToHost);
  puts(totals == expected ? "PASS" : "FAIL");
  return totals != expected;
}
