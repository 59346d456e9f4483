// Uses everything that the probes rewrite. No two threads race, so each thread's accesses are the
// same on every engine. An argument picks a kernel that ends badly instead.
#include <cassert>
#include <cstdio>

struct Pair {
  short small;
  double large;
};

__device__ int twice(int* cell) { return 2 * *cell; }
__device__ int negated(int* cell) { return -*cell; }
__device__ int total(const int* cells, int count) {
  return count == 0 ? 0 : cells[count - 1] + total(cells, count - 1);
}

__global__ void widths(long long* out) {
  __shared__ char bytes[48];
  __shared__ short halves[48];
  __shared__ float2 pairs[48];
  __shared__ Pair records[48];
  extern __shared__ int4 quads[];
  const int t = threadIdx.x;
  const int other = 47 - t;
  bytes[t] = static_cast<char>(-t);
  halves[t] = static_cast<short>(-300 * t);
  pairs[t] = make_float2(t, 0.5f * t);
  records[t].small = static_cast<short>(t);
  records[t].large = 0.25 * t;
  quads[t] = make_int4(t, 2 * t, 3 * t, blockIdx.x);
  __syncthreads();
  const float2 pair = pairs[other];
  const int4 quad = quads[other];
  out[blockIdx.x * 48 + t] = bytes[other] + halves[other] + static_cast<int>(pair.x * pair.y) +
                             static_cast<int>(records[other].large) + quad.z + quad.w;
}

__global__ void atomics(long long* out) {
  __shared__ unsigned words[48];
  __shared__ float reals[48];
  __shared__ unsigned long long longs[48];
  const int t = threadIdx.x;
  words[t] = t;
  reals[t] = t;
  longs[t] = t;
  long long sum = atomicAdd(&words[t], 5U);
  sum += atomicMax(&words[t], 20U) + atomicInc(&words[t], 30U) + atomicDec(&words[t], 25U);
  sum += atomicCAS(&words[t], 25U, 7U) + atomicXor(&words[t], 3U) + atomicExch(&words[t], 1U);
  atomicAdd(&reals[t], 0.5f);
  atomicAdd(&longs[t], 1ULL << 40);
  out[t] = sum + static_cast<int>(2 * reals[t]) + longs[t];
}

__global__ void control(long long* out) {
  __shared__ int cells[64];
  const int t = threadIdx.x + threadIdx.y * blockDim.x;
  if (t % 16 == 0 || t >= 40) return;
  cells[t] = t;
  const int votes = __syncthreads_count(t % 2);
  int (*const pick)(int*) = t % 3 == 0 ? twice : negated;
  const int mine = pick(&cells[t]) + total(cells + 1, t % 5);
  __syncthreads();
  cells[t] = mine;
  __syncwarp(t % 32 < 16 ? 0x0000FFFF : 0xFFFF0000);
  out[t] = votes + cells[t | 1];
}

__global__ void addresses(long long* out) {
  extern __shared__ char first[], second[];
  __shared__ char word[3];
  word[0] = 'o';
  word[1] = 'k';
  word[2] = 0;
  printf("%s\n", word);
  out[0] = &first[0] == &second[0];
  out[1] = &second[9] - first;
  out[2] = __isShared(word);
}

__global__ void wild(long long* out) {
  __shared__ int cells[32];
  const int t = threadIdx.x;
  cells[t] = 1;
  __syncthreads();
  out[t] = cells[threadIdx.x - 1] + *reinterpret_cast<int*>(reinterpret_cast<char*>(cells) + 2);
  __syncthreads();
  if (t == 0) cells[100000] = 1;
}

__global__ void laps(long long* out) {
  __shared__ int cells[32];
  cells[threadIdx.x] = 0;
  for (int turn = 0; turn < 400; ++turn) cells[threadIdx.x] += turn;
  out[threadIdx.x] = cells[threadIdx.x];
}

// Wants more registers than a block of 1,024 threads leaves it.
__device__ __forceinline__ void crowd(long long* out) {
  __shared__ int cells[1024];
  cells[threadIdx.x] = threadIdx.x;
#define TEN(x) x(0) x(1) x(2) x(3) x(4) x(5) x(6) x(7) x(8) x(9)
#define KEEP(i) \
  const longlong2 p##i{out[i + 2000], out[i + 2010]}, q##i{out[i + 2020], out[i + 2030]};
#define USE(i) +(p##i.x ^ q##i.y) + (p##i.y ^ q##i.x)
  TEN(KEEP)
  __syncthreads();
  const int other = cells[blockDim.x - 1 - threadIdx.x];
  out[threadIdx.x] = other TEN(USE);
}

__global__ void crowded(long long* out) { crowd(out); }
__global__ void __launch_bounds__(1024, 2) bounded(long long* out) { crowd(out); }
__global__ void __maxnreg__(255) lavish(long long* out) { crowd(out); }

// Each takes all the static shared memory that a kernel may have.
template <int Step>
__global__ void brimful(long long* out) {
  __shared__ int cells[12288];
  cells[12287 - (Step * threadIdx.x)] = Step;
  out[threadIdx.x] = cells[12287 - (Step * threadIdx.x)];
}

__global__ void ending(long long* out, char how) {
  __shared__ int cells[32];
  out[0] = cells[threadIdx.x];
  while (how == 'l') ++out[1];                                                     // endless
  assert(how != 'a');                                                              // assertion
  if (how == 'n') asm volatile("{ .reg .pred p; bar.red.or.pred p, 1, 32, 1; }");  // partial vote
}

int main(int argc, char** argv) {
  constexpr int count = 300 * 48;
  static long long results[count];
  long long* out = nullptr;
  cudaMalloc(&out, sizeof results);
  const auto report = [&] {
    cudaMemcpy(results, out, sizeof results, cudaMemcpyDeviceToHost);
    unsigned long long digest = 0;
    for (const long long each : results) digest = digest * 31 + each;
    printf("%lld %lld %lld %llx\n", results[0], results[1], results[2], digest);
  };
  cudaMemset(out, 0, sizeof results);
  if (argc > 1) {
    ending<<<1, 32>>>(out, argv[1][0]);
    return cudaDeviceSynchronize() != cudaSuccess;
  }
  atomics<<<1, 48>>>(out);
  report();
  control<<<1, dim3(8, 8)>>>(out);
  report();
  addresses<<<1, 1, 16>>>(out);
  report();
  wild<<<1, 32>>>(out);
  report();
  laps<<<1, 32>>>(out);
  report();
  for (auto kernel : {crowded, bounded, lavish}) {
    kernel<<<1, kernel == lavish ? 256 : 1024>>>(out);
    report();
  }
  for (auto kernel : {brimful<1>, brimful<3>}) {
    kernel<<<1, 32>>>(out);
    report();
  }
  widths<<<300, 48, 48 * sizeof(int4)>>>(out);
  report();
}
