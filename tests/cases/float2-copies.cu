// Reverses points through shared memory. Whole float2 copies by neighbouring threads are free of
// bank conflicts, though a debug build splits each into two words.
#include <cstdio>

constexpr int kThreads = 64;
#ifdef FIXED
constexpr int kStride = 1;
#else
constexpr int kStride = 2;
#endif

__global__ void reverse(float2* points) {
  __shared__ float2 staged[kStride * kThreads];
  const int t = threadIdx.x;
  staged[kStride * t] = points[t];  // expect: bank-conflict
  __syncthreads();
  points[t] = staged[kStride * (kThreads - 1 - t)];  // expect: bank-conflict
}

int main() {
  float2 points[kThreads], *dPoints;
  for (int t = 0; t < kThreads; ++t) points[t] = make_float2(t, -t);
  cudaMalloc(&dPoints, sizeof points);
  cudaMemcpy(dPoints, points, sizeof points, cudaMemcpyHostToDevice);
  reverse<<<1, kThreads>>>(dPoints);
  bool right = cudaMemcpy(points, dPoints, sizeof points, cudaMemcpyDeviceToHost) == cudaSuccess;
  for (int t = 0; t < kThreads; ++t) {
    right &= points[t].x == kThreads - 1 - t && points[t].y == -points[t].x;
  }
  puts(right ? "PASS" : "FAIL");
  return !right;
}
// cause: strided-index
