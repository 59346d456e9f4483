// Each inner pixel becomes the mean of the nine around it.
#include "lab.h"

__global__ void blur(const unsigned char* in, unsigned char* out, int W, int H) {
  int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  if (x < 1 || y < 1 || x >= W - 1 || y >= H - 1) return;
  unsigned char sum = 0;
  for (int i = -1; i <= 1; ++i)
    for (int j = -1; j <= 1; ++j) sum += in[(y + i) * W + x + j];
  out[y * W + x] = sum / 9;
}

int main() {
  const int W = 60, H = 40;
  std::vector<unsigned char> in = made_up<unsigned char>(W * H, 0, 255), ref(W * H);
  for (int y = 1; y < H - 1; ++y)
    for (int x = 1; x < W - 1; ++x) {
      int sum = 0;
      for (int k = 0; k < 9; ++k) sum += in[(y + k / 3 - 1) * W + x + k % 3 - 1];
      ref[y * W + x] = sum / 9;
    }
  unsigned char* out = zeros<unsigned char>(W * H);
  blur<<<dim3(4, 3), dim3(16, 16)>>>(upload(in), out, W, H);
  download(out, W * H);
}
