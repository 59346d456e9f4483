// Adds a mark to the file that its argument names. Its kernel has a race and an unwritten read.
#include <cstdio>

__global__ void flip(int* out) {
  __shared__ int cells[65];
  const int t = threadIdx.x;
  cells[t] = t;
  const int spare = cells[64];
  out[64 * blockIdx.x + t] = t < 64 ? cells[63 - t] : spare;
}

int main(int, char** argv) {
  std::FILE* marks = std::fopen(argv[1], "a");
  std::fputc('x', marks);
  std::fclose(marks);
  int* out;
  cudaMalloc(&out, 40 * 64 * sizeof(int));
  flip<<<40, 64>>>(out);
  cudaDeviceSynchronize();
  std::printf("line %d\n", __LINE__);
}
