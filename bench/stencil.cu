// A five-point stencil on an n x n grid, all in global memory. The argument is n, a multiple of 32.
#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void smooth(const int* in, int* out, int n) {
  const int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y, i = y * n + x;
  const bool inside = x > 0 && x < n - 1 && y > 0 && y < n - 1;
  out[i] = inside ? in[i - n] + in[i - 1] + in[i + 1] + in[i + n] - 4 * in[i] : 0;
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? std::atoi(argv[1]) : 1024;
  std::vector<int> cells(n * n);
  for (int i = 0; i < n * n; ++i) cells[i] = i % n * (i % n);
  int *in, *out;
  cudaMalloc(&in, n * n * sizeof(int));
  cudaMalloc(&out, n * n * sizeof(int));
  cudaMemcpy(in, cells.data(), n * n * sizeof(int), cudaMemcpyHostToDevice);
  smooth<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(in, out, n);
  cudaMemcpy(cells.data(), out, n * n * sizeof(int), cudaMemcpyDeviceToHost);
  const bool right = cells[n + 1] == 2 && cells[n * n - n - 2] == 2;
  std::puts(right ? "PASS" : "FAIL");
  return right ? 0 : 1;
}
