// Launches kernels again and again. The argument picks the loop, which prints what it has computed.
#include <cstdio>
#include <string>

constexpr int n = 1 << 15;
__constant__ int step = 1;

__global__ void shift(const int* in, int* out) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  out[i] = in[i] + step;
}

__global__ void count(const int* in, int* total) { atomicAdd(total, in[blockIdx.x * 256 + threadIdx.x] + 1); }

/// Only its last block writes outside `out`.
__global__ void slow(int* out, int turns) {
  const int block = blockIdx.y * gridDim.x + blockIdx.x;
  int sum = 0;
  for (int i = 0; i < turns; ++i) sum = sum * 3 + i;
  if (block % 128 == 127) out[(block + 1) / 128] = sum;
}

int main(int, char** argv) {
  const std::string loop = argv[1];
  int *a, *b, result;
  cudaMalloc(&a, n * sizeof(int));
  cudaMalloc(&b, n * sizeof(int));
  cudaMemset(a, 0, n * sizeof(int));
  cudaStream_t other;
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  if (loop == "large") slow<<<dim3(2048, 2048), 1>>>(a, 20000);
  if (loop == "one block") slow<<<1, 1024>>>(a, 2000000000);
  while (loop == "endless") slow<<<1, 1>>>(a, 100);
  for (int turn = 1; turn <= 10; ++turn) {
    if (loop == "constant") cudaMemcpyToSymbol(step, &turn, sizeof turn);
    if (loop == "input") cudaMemcpy(a, &turn, sizeof turn, cudaMemcpyHostToDevice);
    if (loop == "cleared") cudaMemset(b, 0, sizeof(int));
    if (loop == "cleared") count<<<n / 256, 256>>>(a, b);
    if (loop != "cleared") shift<<<n / 256, 256>>>(a, b);
    if (loop == "in turns") shift<<<n / 256, 256>>>(b, a);
    if (loop == "unordered" && turn < 10) cudaDeviceSynchronize();
  }
  cudaMemcpyAsync(&result, b, sizeof result, cudaMemcpyDeviceToHost, loop == "unordered" ? other : nullptr);
  cudaDeviceSynchronize();
  std::printf("%d\n", result);
}
