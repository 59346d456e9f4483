// Blocks read what the last one writes. The argument picks how the writer comes by its pointer.
#include <string>

constexpr int blocks = 600, n = blocks * 64;

struct Pair {
  const int* in;
  int* out;
};
__device__ int* kept;
__device__ int table[n];

__device__ void step(const int* in, int* sums, int* out) {
  const int i = blockIdx.x * 64 + threadIdx.x;
  sums[i] = in[i];
  if (i == n - 1) out[5] = 1;
}

__global__ void direct(const int* in, int* sums, int* out, int skip) { step(in, sums, out + skip); }
__global__ void in_struct(Pair pair, int* sums) { step(pair.in, sums, pair.out); }
__global__ void in_memory(const int* in, int* sums) { step(in, sums, kept); }
__global__ void by_name(const int* in, int* sums) { step(in, sums, table); }
__global__ void as_number(const int* in, int* sums, size_t out) {
  step(in, sums, reinterpret_cast<int*>(out));
}
// Only the difference leads from one allocation to the other.
__global__ void by_distance(const int* in, int* sums, ptrdiff_t distance) {
  step(in, sums, sums + distance);
}

__global__ void by_overrun(const int* in, int* sums, int rows) {
  step(in, sums, sums + (ptrdiff_t{rows} << 20));
}

int main(int, char** argv) {
  const std::string way = argv[1];
  int *in, *sums, *named;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&sums, n * sizeof(int));
  cudaMemset(in, 0, n * sizeof(int));
  cudaMemcpyToSymbol(kept, &in, sizeof in);
  cudaGetSymbolAddress(reinterpret_cast<void**>(&named), table);
  if (way == "twice") direct<<<blocks, 64>>>(in, sums, in + 9, 0);
  if (way == "before its start") direct<<<blocks, 64>>>(in, sums, in - 1, 1);
  if (way == "in a struct") in_struct<<<blocks, 64>>>({in, in}, sums);
  if (way == "in memory") in_memory<<<blocks, 64>>>(in, sums);
  if (way == "by name") by_name<<<blocks, 64>>>(named, sums);
  if (way == "as a number") as_number<<<blocks, 64>>>(in, sums, reinterpret_cast<size_t>(in));
  if (way == "by distance") by_distance<<<blocks, 64>>>(in, sums, in - sums);
  if (way == "by overrun") by_overrun<<<blocks, 64>>>(in, sums, (in - sums) >> 20);
  return cudaDeviceSynchronize();
}
