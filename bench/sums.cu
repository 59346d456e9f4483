// Three ways to one total: with shuffles, with a fence and the last block (-DFENCE), and with loops
// whose length depends on the data (-DBRANCHES).
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int kThreads = 256;
__device__ unsigned finished;

__host__ __device__ int weight(int value) {
#ifdef BRANCHES
  int steps = 0;
  for (; value > 1; ++steps) value = value % 2 == 0 ? value / 2 : 3 * value + 1;
  return steps;
#else
  return value % 8;
#endif
}

__device__ int block_sum(int own) {
  __shared__ int of_warp[kThreads / 32];
  for (int gap = 16; gap > 0; gap /= 2) own += __shfl_xor_sync(~0U, own, gap);
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = own;
  __syncthreads();
  int sum = 0;
  for (int warp = 0; threadIdx.x == 0 && warp < kThreads / 32; ++warp) sum += of_warp[warp];
  return sum;
}

__global__ void add_up(const int* in, int* parts, int* total, int n) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  int sum = block_sum(i < n ? weight(in[i]) : 0);
#ifdef FENCE
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = sum;
    __threadfence();
    is_last = atomicAdd(&finished, 1) == gridDim.x - 1;
    __threadfence();
  }
  __syncthreads();
  if (!is_last) return;
  sum = 0;
  for (int block = threadIdx.x; block < gridDim.x; block += kThreads) sum += parts[block];
  sum = block_sum(sum);
#endif
  if (threadIdx.x == 0) atomicAdd(total, sum);
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 1000, blocks = (n + kThreads - 1) / kThreads;
  std::vector<int> numbers(n);
  int expected = 0, got = 0, *in, *parts, *total;
  for (int& number : numbers) expected += weight(number = rand() % 27);
  cudaMalloc(&in, sizeof(int) * n);
  cudaMalloc(&parts, sizeof(int) * blocks);
  cudaMalloc(&total, sizeof(int));
  cudaMemset(total, 0, sizeof(int));
  cudaMemcpy(in, numbers.data(), sizeof(int) * n, cudaMemcpyHostToDevice);
  add_up<<<blocks, kThreads>>>(in, parts, total, n);
  cudaMemcpy(&got, total, sizeof got, cudaMemcpyDeviceToHost);
  puts(got == expected ? "PASS" : "FAIL");
  return got != expected;
}
