// out (W x H) is the transpose of in (H x W).
#include "lab.h"

__global__ void transpose(const float* in, float* out, int H, int W) {
  __shared__ float tile[16][17];
  int tx = threadIdx.x, ty = threadIdx.y;
  int x = blockIdx.x * 16 + tx, y = blockIdx.y * 16 + ty;
  tile[ty][tx] = in[y * W + x];
  __syncthreads();
  x = blockIdx.y * 16 + tx;
  y = blockIdx.x * 16 + ty;
  out[y * H + x] = tile[ty][tx];
}

int main() {
  const int H = 48, W = 128;
  std::vector<float> in = made_up<float>(H * W, 0, 999), ref(H * W);
  for (int i = 0; i < H * W; ++i) ref[i % W * H + i / W] = in[i];
  float* out = zeros<float>(H * W);
  transpose<<<dim3(W / 16, H / 16), dim3(16, 16)>>>(upload(in), out, H, W);
  download(out, H * W);
}
