#include <cstdio>
#include <cfloat>
#include <cmath>
#include <cstdint>
constexpr int N = 12;
struct Entry { char letter; const char* word; double weight; };
__constant__ float weights[40] = {0.5f, -1.25f, 1e-40f, FLT_MAX, -1e38f, -INFINITY};
__constant__ const short steps[2][3] = {{1, -2, 3}, {4}};
__device__ long long values[] = {N * 2, sizeof(float), -1, 1LL << 40, INT32_MIN, alignof(double4)};
__device__ Entry entries[] = {{'a', "one", 0.1}, {'b', "t\"w\\o\n", -2}};
static __device__ int hidden = 7;
__device__ const bool flags[] = {true, false, true};
__device__ long long* second = &values[1];
__shared__ int everywhere[64];
__device__ int table(int index) {
  static const int primes[] = {2, 3, 5, 7};
  return primes[index];
}
__global__ void compute(const int* in, const float* reals, long long* out, double* results) {
  const int t = threadIdx.x;
  long long* next = out + 200 * t;
  double* real = results + 200 * t;
  everywhere[t] = t;
  __syncthreads();
  *real++ = weights[t % 7] + steps[t % 2][t % 3];
  *next++ = values[t % 6] + *second + hidden + flags[t % 3] + everywhere[63 - t] + table(t % 4);
  const Entry entry = entries[t % 2];
  *real++ = entry.letter + entry.word[1] + entry.weight;
  const char* names[] = {"left", "right"};
  char text[] = "text";
  int sparse[50] = {1, 2};
  *next++ = names[t % 2][2] + text[t % 5] + sparse[t % 50] + (&everywhere[9] - &everywhere[t]);
  *next++ = (char*)&everywhere[3] - (char*)everywhere;
  char copy[8];
  memcpy(copy, entry.word, t % 4 + 1);
  memset(copy + 4, t, 4);
  *next++ = copy[0] + copy[7];
  if (t < 2) printf("%d %c %s %5.2f %lld %u|%s\n", t, entry.letter, entry.word, reals[t], values[3], 7u, text);
  if (t == 0) printf("done\n");
}
