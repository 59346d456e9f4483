// y = A x, where A has 24 rows and 50 columns.
#include "lab.h"

__global__ void multiply(const float* A, const float* x, float* y, int rows, int cols) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int k = 0; k < cols; ++k) sum += A[row * rows + k] * x[k];
  y[row] = sum;
}

int main() {
  const int rows = 24, cols = 50;
  std::vector<float> A = made_up<float>(rows * cols, 1, 9), x = made_up<float>(cols, 1, 9);
  std::vector<float> ref(rows);
  for (int i = 0; i < rows * cols; ++i) ref[i / cols] += A[i] * x[i % cols];
  float* y = zeros<float>(rows);
  multiply<<<1, 32>>>(upload(A), upload(x), y, rows, cols);
  download(y, rows);
}
