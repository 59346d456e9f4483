// Launches that are too long to check whole. Usage: MODE BLOCKS TURNS. All but `race` print
// "right".
#include <cuda_pipeline_primitives.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

constexpr int threads = 64;
__constant__ int step;
__device__ unsigned blocks_run;
__device__ volatile unsigned arrived;

__device__ int turn(int* ring, int value, int turns, bool is_careless = false) {
  const int t = threadIdx.x;
  for (int i = 0; i < turns; ++i) {
    ring[t] = value;
    __syncthreads();
    value = ring[(t + 1) % threads] + step;
    if (is_careless) atomicAdd(&ring[t], 1);
    __syncthreads();
  }
  if (t == 0) atomicAdd(&blocks_run, 1);
  return value;
}

__global__ void rotate(int* data, int turns, bool last_is_careless) {
  __shared__ int ring[threads];
  data[blockIdx.x * threads + threadIdx.x] =
      turn(ring, 0, turns, last_is_careless && blockIdx.x == gridDim.x - 1);
}

__global__ void copy_and_rotate(int* data, const int* zeros, int turns) {
  __shared__ int first[threads], ring[threads];
  __pipeline_memcpy_async(&first[threadIdx.x], &zeros[threadIdx.x], sizeof(int));
  __pipeline_commit();
  __pipeline_wait_prior(0);
  data[blockIdx.x * threads + threadIdx.x] = turn(ring, first[threadIdx.x], turns);
}

// It reaches a variable both by name and through a pointer.
__global__ void alias(int* data, unsigned* count, int turns) {
  __shared__ int ring[threads];
  data[blockIdx.x * threads + threadIdx.x] = turn(ring, 0, turns);
  if (threadIdx.x == 0) atomicAdd(count, 1);
}

__global__ void meet(int* data, int turns) {
  __shared__ int ring[threads];
  const int mirror = (gridDim.x - 1 - blockIdx.x) * threads + threadIdx.x;
  data[mirror] = turn(ring, 0, turns);
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) {
    atomicAdd(const_cast<unsigned*>(&arrived), 1);
    while (arrived < gridDim.x) {
    }
    __threadfence();
  }
  __syncthreads();
  data[blockIdx.x * threads + threadIdx.x] -= 1;
}

__global__ void add(int* data, int more) { data[blockIdx.x * threads + threadIdx.x] += more; }

int main(int, char** argv) {
  const std::string mode = argv[1];
  const int blocks = atoi(argv[2]), turns = atoi(argv[3]), three = 3;
  const size_t bytes = sizeof(int) * threads * blocks;
  int *data, *zeros;
  unsigned* count;
  cudaMalloc(&data, bytes);
  cudaMalloc(&zeros, sizeof(int) * threads);
  cudaMemset(zeros, 0, sizeof(int) * threads);
  cudaMemcpyToSymbol(step, &three, sizeof three);
  cudaGetSymbolAddress(reinterpret_cast<void**>(&count), blocks_run);
  const int launches = mode == "again" ? 20 : 1;
  for (int launch = 0; launch < launches; ++launch) {
    if (mode == "copy") {
      copy_and_rotate<<<blocks, threads>>>(data, zeros, turns);
    } else if (mode == "alias") {
      alias<<<blocks, threads>>>(data, count, turns);
    } else if (mode == "meet") {
      meet<<<blocks, threads>>>(data, turns);
    } else {
      rotate<<<blocks, threads>>>(data, turns, mode == "race");
    }
  }
  add<<<blocks, threads>>>(data, mode == "meet" ? 2 : 1);
  std::vector<int> got(threads * blocks);
  unsigned run = 0;
  cudaMemcpy(got.data(), data, bytes, cudaMemcpyDeviceToHost);
  cudaMemcpyFromSymbol(&run, blocks_run, sizeof run);
  const bool is_right = got == std::vector<int>(got.size(), 3 * turns + 1) &&
                        run == blocks * (mode == "alias" ? 2U : launches);
  puts(is_right ? "right" : "wrong");
  return !is_right;
}
