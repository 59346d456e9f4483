#include <cmath>
__global__ void dot(const int* a, const int* b, int* out, int n) {
  __shared__ int cache[128];
  int t = threadIdx.x, sum = 0;
  for (int k = 0; k < (int)ceil((float)n / blockDim.x); k++) {
    int i = k * blockDim.x + t;
    if (i >= n) break;
    sum += a[i] * b[i];
  }
  cache[t] = sum;
  __syncthreads();
  for (int d = (int)log2f(blockDim.x) - 1; d >= 0; d--) {
    int half = powf(2, d);
    if (t < half) cache[t] += cache[t + half];
    __syncthreads();
  }
  if (t == 0) out[0] = cache[0];
}
