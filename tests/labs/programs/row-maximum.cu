// The largest number in each row of a matrix of temperatures.
#include "lab.h"

__global__ void row_maximum(const float* in, float* out, int cols) {
  __shared__ float best[32];
  int t = threadIdx.x;
  float own = 0;
  for (int c = t; c < cols; c += 32) own = fmaxf(own, in[blockIdx.x * cols + c]);
  best[t] = own;
  for (int gap = 16; gap > 0; gap /= 2) {
    __syncthreads();
    if (t < gap) best[t] = fmaxf(best[t], best[t + gap]);
  }
  if (t == 0) out[blockIdx.x] = best[0];
}

int main() {
  const int rows = 20, cols = 70;
  std::vector<float> in = made_up<float>(rows * cols, -60, 1), ref(rows, -1000);
  for (int i = 0; i < rows * cols; ++i) ref[i / cols] = fmaxf(ref[i / cols], in[i]);
  float* out = zeros<float>(rows);
  row_maximum<<<rows, 32>>>(upload(in), out, cols);
  download(out, rows);
}
