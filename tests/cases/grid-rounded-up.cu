// A matrix whose side is no multiple of the block's.
#include "case.h"

constexpr int kSide = 36;

__global__ void number(int* C, int n) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
  if (row >= n) return;
#endif
  if (column < n) C[row * n + column] = row * n + column;  // expect: out-of-bounds
}

int main() {
  int* C = unwritten(kSide * kSide);
  number<<<dim3(3, 3), dim3(16, 16)>>>(C, kSide);
  return finish(holds(C, kSide * kSide, [](int i) { return i; }));
}
// cause: spare-threads
