#include <climits>
#include <cassert>
__global__ void window_max(const int* in, int* out, int n) {
  enum { WIDTH = 8, THREADS = 64 };
  __shared__ int tile[THREADS + WIDTH - 1];
  assert(blockDim.x == THREADS && "wrong block size");
  const auto i = blockIdx.x * blockDim.x + threadIdx.x;
  auto load = [&](int shift) { tile[threadIdx.x + shift] = i + shift < n + 7 ? in[i + shift] : INT_MIN; };
  load(0);
  if (threadIdx.x < WIDTH - 1) load(THREADS);
  __syncthreads();
  int best = INT_MIN;
  for (int k : {0, 1, 2, 3, 4, 5, 6, 7}) best = tile[threadIdx.x + k] > best ? tile[threadIdx.x + k] : best;
  if (i < n) out[i] = best;
}
