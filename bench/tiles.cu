// A matrix product in which each thread keeps a 4 x 4 tile of sums.
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int kTile = 64, kDepth = 8, kOwn = 4;

__global__ void multiply(const float* a, const float* b, float* c, int n) {
  __shared__ float tileA[kDepth][kTile], tileB[kDepth][kTile];
  const int t = threadIdx.x, x = t % 16 * kOwn, y = t / 16 * kOwn;
  const int top = blockIdx.y * kTile, left = blockIdx.x * kTile;
  float sums[kOwn][kOwn] = {};
  for (int at = 0; at < n; at += kDepth) {
    for (int i = t; i < kDepth * kTile; i += 256) {
      tileA[i % kDepth][i / kDepth] = a[(top + i / kDepth) * n + at + i % kDepth];
      tileB[i / kTile][i % kTile] = b[(at + i / kTile) * n + left + i % kTile];
    }
    __syncthreads();
    for (int k = 0; k < kDepth; ++k) {
      float column[kOwn], row[kOwn];
      for (int i = 0; i < kOwn; ++i) {
        column[i] = tileA[k][y + i];
        row[i] = tileB[k][x + i];
      }
      for (int i = 0; i < kOwn; ++i) {
        for (int j = 0; j < kOwn; ++j) sums[i][j] += column[i] * row[j];
      }
    }
    __syncthreads();
  }
  for (int i = 0; i < kOwn * kOwn; ++i)
    c[(top + y + i / kOwn) * n + left + x + i % kOwn] = sums[i / kOwn][i % kOwn];
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 128;  // a multiple of kTile
  std::vector<float> numbers(n * n, 1.0f);
  const size_t bytes = sizeof(float) * numbers.size();
  float *ones, *product;
  cudaMalloc(&ones, bytes);
  cudaMalloc(&product, bytes);
  cudaMemcpy(ones, numbers.data(), bytes, cudaMemcpyHostToDevice);
  multiply<<<dim3(n / kTile, n / kTile), 256>>>(ones, ones, product, n);
  cudaMemcpy(numbers.data(), product, bytes, cudaMemcpyDeviceToHost);
  const bool right = numbers == std::vector<float>(n * n, float(n));
  puts(right ? "PASS" : "FAIL");
  return !right;
}
