// The variance of each row.
#include "lab.h"

__global__ void variance(const float* x, float* var, int cols) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  float mean = 0, spread = 0;
  for (int c = 0; c < cols; ++c) mean += x[row * cols + c];
  for (int c = 0; c < cols; ++c) {
    float d = x[row * cols + c] - mean;
    spread += d * d;
  }
  var[row] = spread / cols;
}

int main() {
  const int rows = 32, cols = 40;
  std::vector<float> x = made_up<float>(rows * cols, 0, 9), ref(rows);
  for (int r = 0; r < rows; ++r) {
    double sum = 0, squares = 0;
    for (int c = 0; c < cols; ++c)
      sum += x[r * cols + c], squares += x[r * cols + c] * x[r * cols + c];
    ref[r] = squares / cols - sum * sum / cols / cols;
  }
  float* var = zeros<float>(rows);
  variance<<<1, rows>>>(upload(x), var, cols);
  download(var, rows);
}
