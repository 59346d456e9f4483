// out[i] is the sum of in[i] to in[i + 6].
#include "lab.h"

__global__ void window(const int* in, int* out) {
  __shared__ int tile[64 + 6];
  int t = threadIdx.x, i = blockIdx.x * 64 + t;
  tile[t] = in[i];
  if (t < 6) tile[64 + t] = in[i + 6];
  __syncthreads();
  int sum = 0;
  for (int k = 0; k <= 6; ++k) sum += tile[t + k];
  out[i] = sum;
}

int main() {
  std::vector<int> in = made_up<int>(256 + 6, 1, 99), ref(256);
  for (int i = 0; i < 256; ++i)
    for (int k = 0; k <= 6; ++k) ref[i] += in[i + k];
  int* out = zeros<int>(256);
  window<<<4, 64>>>(upload(in), out);
  download(out, 256);
}
