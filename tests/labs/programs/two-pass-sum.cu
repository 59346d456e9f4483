// Adds up 4,096 numbers: first each block its own, then one block the partial sums.
#include "lab.h"

__global__ void reduce(const int* in, int* out) {
  extern __shared__ int part[];
  int t = threadIdx.x;
  part[t] = in[blockIdx.x * blockDim.x + t];
  __syncthreads();
  for (int gap = blockDim.x / 2; gap > 1; gap /= 2) {
    if (t < gap) part[t] += part[t + gap];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = part[0];
}

int main() {
  std::vector<int> in = made_up<int>(4096, 1, 9), ref(1);
  for (int value : in) ref[0] += value;
  int *partial = zeros<int>(16), *total = zeros<int>(1);
  reduce<<<16, 256, 256 * sizeof(int)>>>(upload(in), partial);
  reduce<<<1, 16, 16 * sizeof(int)>>>(partial, total);
  download(total, 1);
}
