// Counts how often each of 16 values occurs.
#include "lab.h"

__global__ void histogram(const unsigned char* in, int* bins, int n) {
  __shared__ int own[16];
  int t = threadIdx.x;
  if (t < 16) own[t] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + t; i < n; i += blockDim.x) atomicAdd(&own[in[i]], 1);
  __syncthreads();
  if (t < 16) atomicAdd(&bins[t], own[t]);
}

int main() {
  std::vector<unsigned char> in = made_up<unsigned char>(600, 0, 15);
  std::vector<int> ref(16);
  for (unsigned char value : in) ++ref[value];
  int* bins = zeros<int>(16);
  histogram<<<2, 128>>>(upload(in), bins, 600);
  download(bins, 16);
}
