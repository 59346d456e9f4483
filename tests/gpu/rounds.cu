// Rounds and blocks that repeat, as a tiled kernel's do. The twist happens in a late one of each.
#include <cstdio>
#include <cstdlib>

enum Twist { none, other_addresses, some_lanes, race, unwritten, overrun, global_race, skipped };

__global__ void rounds(int* out, int loads, int count, Twist twist) {
  __shared__ int tile[8][16], spare[2][128];
  const int t = threadIdx.x % 128, x = t % 16, y = t / 16;
  const bool writes = threadIdx.x < 128;
  int sum = 0;
  if (writes) spare[0][t] = t;
  for (int round = 0; round < count; ++round) {
    const Twist now = round == count - 2 && blockIdx.x == gridDim.x - 2 ? twist : none;
    if (writes) tile[y][x] = round + t;
    if (now == global_race) out[0] = t;
    if (now != skipped || t < 64) __syncthreads();
    for (int k = 0; k < loads; ++k) {
      if (now == some_lanes && k == 3 && t % 3 == 0) continue;
      sum += tile[y][(now == other_addresses && k == 5 ? 0 : k) % 16] * tile[k % 8][x];
    }
    sum += spare[now == unwritten ? 1 : 0][t];
    sum += spare[0][now == overrun ? t + 200 : t];
    sum += spare[0][2 * t % 128];
    if (now != race) __syncthreads();
  }
  out[1 + blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

int main(int, char** argv) {
  const int blocks = atoi(argv[1]), threads = atoi(argv[2]);
  int *out, first = 0;
  cudaMalloc(&out, (1 + blocks * threads) * sizeof(int));
  rounds<<<blocks, threads>>>(out, atoi(argv[3]), atoi(argv[4]), Twist(atoi(argv[5])));
  cudaMemcpy(&first, out + 1, sizeof first, cudaMemcpyDeviceToHost);
}
