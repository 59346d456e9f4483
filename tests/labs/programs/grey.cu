// Turns red, green and blue into grey.
#include "lab.h"

__global__ void to_grey(const uchar3* rgb, float* grey, int W, int H) {
  int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  if (x >= W || y >= H) return;
  uchar3 p = rgb[y * W + x];
  grey[y * W + x] = (p.x + p.y + p.z) / 3;
}

int main() {
  const int W = 30, H = 20;
  std::vector<unsigned char> bytes = made_up<unsigned char>(3 * W * H, 0, 255);
  std::vector<float> ref(W * H);
  for (int i = 0; i < 3 * W * H; ++i) ref[i / 3] += bytes[i] / 3.0f;
  float* grey = zeros<float>(W * H);
  to_grey<<<dim3(2, 2), dim3(16, 16)>>>((uchar3*)upload(bytes), grey, W, H);
  download(grey, W * H);
}
