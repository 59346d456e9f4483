// One block of a tiled matrix product, deep enough for 10 million shared accesses.
#include <cstdio>
#include <vector>

constexpr int kTile = 32, kDepth = 150 * kTile;

__global__ void matmul(const float* a, const float* b, float* c) {
  __shared__ float tileA[kTile][kTile], tileB[kTile][kTile];
  const int tx = threadIdx.x, ty = threadIdx.y;
  float sum = 0;
  for (int m = 0; m < kDepth; m += kTile) {
    tileA[ty][tx] = a[ty * kDepth + m + tx];
    tileB[ty][tx] = b[(m + ty) * kTile + tx];
    __syncthreads();
    // Unrolled, so that the recorded values of `k` and `sum` leave room for all the accesses.
    for (int k = 0; k < kTile; k += 4) {
      sum += tileA[ty][k] * tileB[k][tx] + tileA[ty][k + 1] * tileB[k + 1][tx] +
             tileA[ty][k + 2] * tileB[k + 2][tx] + tileA[ty][k + 3] * tileB[k + 3][tx];
    }
    __syncthreads();
  }
  c[ty * kTile + tx] = sum;
}

int main() {
  std::vector<float> values(kTile * kDepth), product(kTile * kTile);
  unsigned state = 1;
  for (float& value : values) {
    state = state * 1664525 + 1013904223;
    value = (state >> 8) / float(1 << 24);
  }
  float *dValues, *dProduct;
  cudaMalloc(&dValues, values.size() * sizeof(float));
  cudaMalloc(&dProduct, product.size() * sizeof(float));
  cudaMemcpy(dValues, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice);
  matmul<<<1, dim3(kTile, kTile)>>>(dValues, dValues, dProduct);
  cudaMemcpy(product.data(), dProduct, product.size() * sizeof(float), cudaMemcpyDeviceToHost);
  printf("%f\n", product[0]);
}
