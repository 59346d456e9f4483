// An inclusive prefix sum of 512 numbers, in three launches.
#include "lab.h"

__global__ void scan(const int* in, int* out, int* totals) {
  __shared__ int s[64];
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  s[t] = in[i];
  for (int gap = 1; gap < blockDim.x; gap *= 2) {
    __syncthreads();
    int left = t >= gap ? s[t - gap] : 0;
    __syncthreads();
    s[t] += left;
  }
  out[i] = s[t];
  if (totals && t == blockDim.x - 1) totals[blockIdx.x] = s[t];
}

__global__ void add_carry(int* result, const int* carry) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (blockIdx.x > 0) result[i] += carry[blockIdx.x];
}

int main() {
  std::vector<int> in = made_up<int>(512, 1, 9), ref(512);
  for (int i = 0; i < 512; ++i) ref[i] = in[i] + (i ? ref[i - 1] : 0);
  int *out = zeros<int>(512), *totals = zeros<int>(8), *carry = zeros<int>(8);
  scan<<<8, 64>>>(upload(in), out, totals);
  scan<<<1, 8>>>(totals, carry, nullptr);
  add_carry<<<8, 64>>>(out, carry);
  download(out, 512);
}
