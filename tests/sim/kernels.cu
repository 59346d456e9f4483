// Kernels for the simulator's tests. A comment "// <name>" lets a test find its line.
#include <cooperative_groups.h>
#include <cuda_fp16.h>

#include <cassert>
#include <cstdio>

#include "habits.h"

namespace cg = cooperative_groups;

// Shared memory and events.

__global__ void reverse(int* data) {
  __shared__ int tile[40];
  const int t = threadIdx.x;
  tile[t] = data[t];  // <reverse store>
  __syncthreads();    // <reverse barrier>
  data[t] = tile[39 - t];
}

__global__ void layout(long long* out) {
  __shared__ char letters[3];
  __shared__ double numbers[2];
  extern __shared__ float rest[];
  out[0] = reinterpret_cast<char*>(numbers) - letters;
  out[1] = reinterpret_cast<char*>(rest) - letters;
  out[2] = letters + 8 == reinterpret_cast<char*>(numbers);
  out[3] = __cvta_generic_to_shared(letters);
  out[4] = __isShared(rest);
}

__global__ void inherit(int* out) {
  __shared__ int cell;
  out[blockIdx.x] = cell;
  cell = blockIdx.x + 100;
}

__device__ __noinline__ int fetch(int* const* pointer, unsigned index) { return (*pointer)[index]; }

__global__ void wild(int* out) {
  __shared__ int first[4];
  __shared__ int second[4];
  int* pointer = first;
  second[0] = 5;
  first[4] = 6;
  out[0] = second[0];
  out[1] = fetch(&pointer, threadIdx.x - 1);  // <wild call>
  *reinterpret_cast<int*>(reinterpret_cast<char*>(second) + 2) = 7;
  out[2] = second[0];
}

__global__ void count_up(int* out, int rounds) {
  __shared__ int total;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  for (int round = 0; round < rounds; ++round) atomicAdd(&total, 1);  // <count atomic>
  __syncthreads();
  *out = total;
}

__global__ void sampled() {
  __shared__ int cells[8];
  int* mine = cells + threadIdx.x;
  const int fixed = 42;
  for (int step = 0; step < 3; ++step) *mine = fixed + step;
}

// Divergence and waiting.

__global__ void reconverge(unsigned* masks) {
  const int t = threadIdx.x;
  int left = t % 5;
  while (left > 0) {
    --left;
    if (t % 2 == 0) continue;
    if (t % 3 == 0) break;
  }
  if (t < 8) masks[32 + t] = __activemask();
  masks[t] = __activemask();
}

__global__ void order(int* log) {
  if (threadIdx.x % 2 == 0) {
    log[1 + atomicAdd(log, 1)] = threadIdx.x;
  } else {
    log[1 + atomicAdd(log, 1)] = threadIdx.x;
  }
}

__global__ void two_barriers(int* out) {
  if (threadIdx.x >= 48) return;
  if (threadIdx.x % 2 == 0) {
    __syncthreads();
  } else {
    __syncthreads();
  }
  out[threadIdx.x] = __syncthreads_count(threadIdx.x < 5);
}

__global__ void half_warps(int* out) {
  const unsigned mask = threadIdx.x < 16 ? 0xFFFF : 0xFFFF0000;
  if (threadIdx.x % 2 == 0) {
    __syncwarp(mask);
    out[threadIdx.x] = __shfl_xor_sync(mask, threadIdx.x, 1);
  } else {
    __syncwarp(mask);
    out[threadIdx.x] = __shfl_xor_sync(mask, threadIdx.x + 100, 1);
  }
}

__global__ void deadlock() {
  if (threadIdx.x < 16) __syncwarp();  // <deadlock>
  __syncthreads();
}

__global__ void spin_lock(int* out) {
  __shared__ int lock;
  if (threadIdx.x == 0) lock = 0;
  __syncthreads();
  while (atomicCAS(&lock, 0, 1) != 0) {
  }
  *const_cast<volatile int*>(out) = *const_cast<volatile int*>(out) + 1;
  atomicExch(&lock, 0);
}

__global__ void plain_flags(int* flags) {
  if (threadIdx.x == 0) {
    while (flags[0] == 0 || flags[1] == 0) {
    }
    flags[2] = 1;
  }
  if (threadIdx.x == 1) flags[0] = 1;
  if (threadIdx.x == 32) flags[1] = 1;
}

__global__ void handshake(volatile int* mailbox) {
  mailbox[0] = 1;
  while (mailbox[1] == 0) __nanosleep(100);
  mailbox[2] = mailbox[1] + 1;
}

__global__ void last_warp_sum(int* out) {
  __shared__ volatile int sums[64];
  const int t = threadIdx.x;
  sums[t] = 1;
  __syncthreads();
  if (t < 32) {
    for (int step = 32; step > 0; step /= 2) sums[t] = sums[t] + sums[t + step];
  }
  if (t == 0) out[blockIdx.x] = sums[0];
}

__global__ void lane_zero_tells(int* out) {
  __shared__ int message;
  if (threadIdx.x == 0) message = blockIdx.x;
  out[blockIdx.x * 32 + threadIdx.x] = message == blockIdx.x;
}

// Calls and the rest of the language.

struct Pair {
  char tag;
  short scale;
  double values[3];
};

__device__ __noinline__ int fibonacci(int n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
__device__ __noinline__ int negate(int n) { return -n; }
__device__ int (*functions[2])(int) = {fibonacci, negate};
__constant__ int weights[3] = {2, 3, 5};
__device__ const int* last_weight = weights + 2;

__device__ __noinline__ Pair scaled(Pair pair, int index) {
  pair.values[index] *= pair.scale;
  ++pair.tag;
  return pair;
}

__global__ void language(double* out, Pair pair) {
  const int t = threadIdx.x;
  const Pair result = scaled(pair, t % 3);
  int* heap = new int[2]{t, *last_weight};
  const auto tile = cg::tiled_partition<4>(cg::this_thread_block());
  out += 8 * t;
  out[0] = functions[t % 2](t);
  out[1] = result.values[t % 3] + result.tag;
  out[2] = heap[0] * heap[1];
  out[3] = tile.shfl(t, 3);
  out[4] = __half2float(__hmul(__float2half(t), __float2half(0.5f)));
  out[5] = expf(0.25f * t) + powf(t, 1.5f) + sinf(1e6f * t);
  out[6] = log(t + 1.0) + cos(1.0 * t) + sqrt(static_cast<double>(t));
  switch (t % 6) {
    case 0:
      out[7] = 10;
      break;
    case 1:
      out[7] = 11;
      break;
    case 2:
      out[7] = weights[0];
      break;
    case 3:
      out[7] = 13;
      break;
    default:
      out[7] = -1;
  }
  delete[] heap;
}

__global__ void print() {
  __shared__ char word[3];
  word[0] = 'h', word[1] = 'i', word[2] = 0;
  printf("%d|%5.2f|%s|%-3c|%llx|%*u|%hd|100%%\n", -7, 2.5f, word, 'x', 1ULL << 40, 4, threadIdx.x,
         -2);
}

// Large launches.

__global__ void unassigned(int* out, int index) {
  int number;
  int numbers[2];
  if (blockIdx.x == 0) number = numbers[index] = 7;
  out[blockIdx.x] = number + numbers[index];
}

struct Totals {
  int count;
  int largest;
  float sum;
  unsigned char bytes[1024];
};

/// Every `rarity`-th block has the habit.
__global__ void crowd(int* data, Totals* totals, Habit habit, int rarity) {
  __shared__ int tile[64];
  __shared__ int spare[3];
  const int t = threadIdx.x;
  const int b = blockIdx.x;
  int* mine = data + b * 64 + t;
  tile[t] = *mine + b + t;
  if (t == 0 && b % 7 == 0) spare[b % 3] = b;
  __syncthreads();
  int value;
  int values[2];
  int sum = 0;
  for (int step = 0; step < 24; ++step) sum += tile[(2 * t + step) % 64];
  switch (b % rarity == rarity - 1 ? habit : Habit::none) {
    case Habit::add_to_totals:
      atomicAdd(&totals->count, t % 2);
      atomicMax(&totals->largest, sum % 1000);
      atomicAdd(&totals->sum, 1.0f / (1 + sum));
      break;
    case Habit::write_single_bytes:
      if (t < 3) totals->bytes[(b + t) % 1024] = sum;
      break;
    case Habit::read_unassigned:
      if (b % 5 == 0) value = values[t % 2] = b;
      sum += value + values[t % 2];
      break;
    case Habit::race:
      tile[t / 2] = sum;
      break;
    case Habit::stray:
      sum += data[-1 - t] + tile[t + 70];
      break;
    case Habit::take_tickets:
      sum += atomicAdd(&totals->count, 1);
      break;
    case Habit::read_a_total:
      atomicAdd(&totals->count, 1);
      sum += totals->count;
      break;
    case Habit::read_a_neighbour:
      if (b >= 50) sum += mine[-50 * 64];
      break;
    case Habit::wait_for_a_neighbour:
      while (b > 0 && *const_cast<volatile int*>(mine - 64) == 0) {
      }
      break;
    case Habit::read_stale_shared:
      sum += spare[t % 3];
      break;
    case Habit::print:
      if (t == 0) printf("%d\n", b);
      break;
    case Habit::allocate:
      if (t == 0) sum += reinterpret_cast<unsigned long long>(malloc(4)) >> 20;
      break;
    case Habit::read_the_clock:
      sum += clock();
      break;
    case Habit::fail:
      assert(b < 300);
      break;
    default:
      break;
  }
  *mine = sum | 1;
}

// Failures.

__global__ void strays(int* data, int index) {
  int locals[2] = {1, 2};
  data[index] = 9;  // <stray store>
  data[0] = weights[index];
  data[1] = locals[index * 1000];
  data[2] = *reinterpret_cast<int*>(reinterpret_cast<char*>(data) + 13);
}

__global__ void asserts(int limit) {
  assert(threadIdx.x < limit);  // <assert>
}

__global__ void traps() { __trap(); }

__device__ __noinline__ int bottomless(volatile int* n) { return *n + bottomless(n) * *n; }
__global__ void overflows(int* out) { *out = bottomless(out); }

__global__ void endless(volatile int* flag) {
  if (threadIdx.x != 33) return;
  while (*flag == 0) *(flag + 1) = 1;  // <endless>
}

__global__ void textures(float* out, cudaTextureObject_t texture) {
  if (texture != 0) *out = tex1Dfetch<float>(texture, 0);  // <texture>
}

__global__ void partial_vote() { asm volatile("{ .reg .pred p; bar.red.or.pred p, 1, 32, 1; }"); }

// Warps abreast, and addresses in a pattern.

__device__ __noinline__ int stir(int value, int rounds) {
  return rounds <= 0 ? value : stir(value * 5 + 1, rounds - 1) ^ rounds;
}

// Does what each word of the script says. It races on purpose, so that its results tell the order.
__global__ void wander(const unsigned* script, int steps, int* data) {
  __shared__ int tile[256];
  const int t = threadIdx.x;
  int own[8] = {};
  int value = t;
  for (int step = 0; step < steps; ++step) {
    const unsigned word = script[step];
    const int size = word >> 8 & 7;
    const unsigned choices[] = {0U, t / 32U, t & 1U, static_cast<unsigned>(value)};
    const int choice = choices[word >> 4 & 3] & 7;
    const int place = (word >> 12 & 1 ? t : t * size + value * choice) & 127;
    if (word % 16 == 0) __syncthreads();
    if (word % 16 == 1) value += __shfl_xor_sync(__activemask(), value, 0);
    if (choice > size) continue;
    if (word % 16 == 2) tile[place + size] = value;
    if (word % 16 == 3) value += tile[place + size];
    if (word % 16 == 4) data[place + size] = value;
    if (word % 16 == 5) value ^= data[place + size];
    if (word % 16 == 6) value += atomicAdd(&tile[place], value);
    if (word % 16 == 7) own[choice] += value;
    if (word % 16 == 8) value += own[size];
    if (word % 16 == 9) value = stir(value, choice);
    if (word % 16 == 10) value += *(choice % 2 == 0 ? own + size : tile + place);
    if (word % 16 == 11) value += *static_cast<volatile int*>(data + size);
    for (int round = 0; word % 16 == 12 && round < size + choice; ++round) value = value * 3 + 1;
  }
  data[256 + t] = value;
}

template <typename T>
__global__ void move_pattern(const int* places, const T* from, T* to, T* loaded) {
  __shared__ T tile[256];
  for (int at = threadIdx.x; at < 256; at += blockDim.x) tile[at] = from[at];
  __syncthreads();
  const int place = places[threadIdx.x];
  const T own = from[256 + threadIdx.x];
  loaded[threadIdx.x] = tile[place];
  loaded[blockDim.x + threadIdx.x] = from[place];
  __syncthreads();
  to[place] = own;
}
template __global__ void move_pattern(const int*, const short*, short*, short*);
template __global__ void move_pattern(const int*, const int*, int*, int*);
template __global__ void move_pattern(const int*, const long*, long*, long*);

__global__ void divide_words(const int* a, const int* b, int* out) {
  const int t = threadIdx.x;
  out[4 * t] = a[t] / b[t];
  out[4 * t + 1] = a[t] % b[t];
  out[4 * t + 2] = static_cast<unsigned>(a[t]) / static_cast<unsigned>(b[t]);
  out[4 * t + 3] = static_cast<unsigned>(a[t]) % static_cast<unsigned>(b[t]);
}

// The parameters that a kernel writes through.

__device__ int written_total;
__device__ __noinline__ void put(const int* from, int* to) { *to = *from; }

__global__ void writes_last(const int* a, const int* places, int* out) {
  __shared__ int tile[32];
  int own[4] = {};
  own[threadIdx.x % 4] = tile[threadIdx.x] = a[threadIdx.x];
  out[places[threadIdx.x]] = own[a[0]] + tile[a[1]];
  atomicAdd(&written_total, 1);
}
__global__ void writes_in_calls(int* a, int* b, int* c) {
  put(b, a + 1);
  atomicAdd(c, 1);
}
__global__ void writes_either(int* a, int* b, const int* c) {
  for (int* to = *c ? a : b; *to != 0; ++to) *to = 0;
}
__global__ void writes_by_distance(const int* a, int* b) { b[a - b] = *b = 1; }
__global__ void writes_through_table(int** table) { *table[threadIdx.x] = 1; }
