// Three steps of heat spreading over a plate, whose edge stays as it is.
#include <utility>

#include "lab.h"

__global__ void step(const float* now, float* next, int n) {
  int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  int i = y * n + x;
  bool edge = x == 0 || y == 0 || x == n - 1 || y == n - 1;
  next[i] = edge ? now[i] : 0.25f * (now[i - 1] + now[i + 1] + now[i - n] + now[i - n]);
}

int main() {
  const int n = 32;
  std::vector<float> start = made_up<float>(n * n, 0, 99), ref = start;
  float *now = upload(start), *next = zeros<float>(n * n);
  for (int round = 0; round < 3; ++round) {
    const std::vector<float> old = ref;
    for (int y = 1; y < n - 1; ++y)
      for (int x = 1, i = y * n + 1; x < n - 1; ++x, ++i)
        ref[i] = 0.25f * (old[i - 1] + old[i + 1] + old[i - n] + old[i + n]);
    step<<<dim3(2, 2), dim3(16, 16)>>>(now, next, n);
    std::swap(now, next);
  }
  download(now, n * n);
}
