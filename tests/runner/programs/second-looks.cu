// Launches that are worth a second look. The argument chooses them.
#include <cassert>
#include <cstdio>
#include <string>

// Gives 0 or 1, by the order of the warps.
__device__ int last_warp() {
  __shared__ int cell;
  cell = threadIdx.x / 32;
  __syncthreads();
  return cell;
}

__constant__ int factor;
__device__ int* table[1];

__global__ void through_table() {
  const int value = factor * last_warp();
  if (threadIdx.x == 0) table[0][1] = table[0][0] * value;
}

__global__ void sum(float* total) { atomicAdd(total, last_warp() * 0 + 1.0f / (3 + threadIdx.x)); }

__global__ void print() {
  const int value = last_warp();
  if (threadIdx.x == 0) printf("warp %d\n", value);
}

__global__ void insist() { assert(last_warp() == 1); }

__global__ void count(int* data) { ++*data; }

__global__ void store(int* data) {
  const int value = last_warp();
  if (threadIdx.x == 0) *data = value;
}

__global__ void pick(const int* fresh, int* data) {
  __shared__ int cell;
  const int from_shared = cell;
  const int from_global = *fresh;
  data[1] = data[0] == 1 ? from_shared : data[0] == 2 ? from_global : 0;
}

__global__ void pass_on(int* data) {
  __shared__ int cells[32];
  const int i = blockIdx.x * 32 + threadIdx.x;
  data[i] += cells[threadIdx.x] % 7 + factor;
  cells[threadIdx.x] = data[i];
}

int main(int, char** argv) {
  const std::string name = argv[1];
  int *data, *fresh, three = 3;
  cudaMalloc(&data, name == "large" ? 80 << 20 : 8192);
  cudaMalloc(&fresh, 4);
  cudaMemset(data, 0, 8192);
  cudaMemcpyToSymbol(factor, &three, sizeof three);
  cudaMemcpyToSymbol(table, &data, sizeof data);
  if (name == "table") {
    count<<<1, 1>>>(data);
    through_table<<<1, 64>>>();
    cudaMemset(data, 0, 8192);
  }
  if (name == "rounding") sum<<<1, 128>>>(reinterpret_cast<float*>(data));
  if (name == "print") print<<<1, 64>>>();
  if (name == "assert") insist<<<1, 64>>>();
  for (int launch = 0; name == "late" && launch < 1000; ++launch) count<<<1, 1>>>(data);
  if (name == "late" || name == "large") store<<<1, 64>>>(data);
  for (int launch = 0; name == "many" && launch < 300; ++launch)
    sum<<<1, 64>>>(reinterpret_cast<float*>(data));
  // One harmless read, and then one for each digit.
  for (const char digit : name.rfind("pick", 0) == 0 ? "0" + name.substr(4) : "") {
    cudaMemset(data, digit - '0', 1);
    pick<<<1, 1>>>(fresh, data);
  }
  for (int launch = 0; name == "blocks" && launch < 3; ++launch) pass_on<<<40, 32>>>(data);
  cudaDeviceSynchronize();
}
