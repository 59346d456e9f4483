// The dot product of two vectors, with a shuffle in each warp.
#include "lab.h"

__global__ void dot(const double* a, const double* b, double* result, int n) {
  double sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    sum += a[i] * b[i];
  for (int gap = 8; gap > 0; gap /= 2) sum += __shfl_down_sync(~0u, sum, gap);
  if (threadIdx.x % 32 == 0) atomicAdd(result, sum);
}

int main() {
  std::vector<double> a = made_up<double>(1024, 1, 9), b = made_up<double>(1024, 1, 9), ref(1);
  for (int i = 0; i < 1024; ++i) ref[0] += a[i] * b[i];
  double* result = zeros<double>(1);
  dot<<<4, 64>>>(upload(a), upload(b), result, 1024);
  download(result, 1);
}
