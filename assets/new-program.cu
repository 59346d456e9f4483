// Each block reverses its own numbers, through shared memory.
// Change the kernel and watch the picture.
#include <cstdio>

constexpr int kThreads = 8, kBlocks = 2, kCount = kThreads * kBlocks;

__global__ void reverse(const int* in, int* out) {
  __shared__ int tile[kThreads];
  const int t = threadIdx.x;
  const int i = blockIdx.x * kThreads + t;
  tile[t] = in[i];
  __syncthreads();
  out[i] = tile[kThreads - 1 - t];
}

int main() {
  int in[kCount], out[kCount];
  for (int i = 0; i < kCount; ++i) in[i] = 10 + i;

  int *device_in, *device_out;
  cudaMalloc(&device_in, sizeof in);
  cudaMalloc(&device_out, sizeof out);
  cudaMemcpy(device_in, in, sizeof in, cudaMemcpyHostToDevice);
  reverse<<<kBlocks, kThreads>>>(device_in, device_out);
  cudaMemcpy(out, device_out, sizeof out, cudaMemcpyDeviceToHost);

  for (const int value : out) std::printf("%d ", value);
  std::printf("\n");
}
