// Accesses to the wrong place, or to what was never written.
#pragma once

#include "calls.h"

TRIAL(upload_missing, input) {
  int* out = zeros(8);
  copy<<<1, 8>>>(fixed ? ramp(8) : unwritten(8), out);
  return is_ramp(out, 8);
}

TRIAL(freed_memory, then_another_allocation) {
  int* in = ramp(8);
  if (!fixed) cudaFree(in);
  int* out = zeros(8);
  copy<<<1, 8>>>(in, out);
  return is_ramp(out, 8);
}

void allocate_copy(int* pointer) { cudaMalloc(&pointer, 32); }

TRIAL(pointer_never_set, passed_by_value) {
  int* out = nullptr;
  fixed ? static_cast<void>(cudaMalloc(&out, 32)) : allocate_copy(out);
  number<<<1, 8>>>(out, 8);
  return is_ramp(out, 8);
}

__global__ void through_table(int* const* rows, int* out) {
  out[threadIdx.x] = rows[0][threadIdx.x];
}

TRIAL(host_pointer, in_a_table) {
  int host[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  int* out = zeros(8);
  through_table<<<1, 8>>>(filled(1, [&](int) { return fixed ? ramp(8) : host; }), out);
  return is_ramp(out, 8);
}

TRIAL(allocation_in_elements, output) {
  int* out = nullptr;
  cudaMalloc(&out, fixed ? 100 * sizeof(int) : 100);
  number<<<4, 32>>>(out, 100);
  return fixed && is_ramp(out, 100);
}

__global__ void differences(const int* in, int* out, int step, bool guards) {
  const int i = threadIdx.x;
  out[i] = guards && (i + step < 0 || i + step > 31) ? step : in[i + step] - in[i];
}

TRIAL(before_allocation, left_neighbour) {
  int* out = zeros(32);
  differences<<<1, 32>>>(ramp(32), out, -1, fixed);
  return holds(out, 32, [](int) { return -1; });
}

TRIAL(past_the_end, right_neighbour) {
  int* out = zeros(32);
  differences<<<1, 32>>>(ramp(32), out, 1, fixed);
  return holds(out, 32, [](int) { return 1; });
}

__global__ void mirror_dynamic(int* out) {
  extern __shared__ int cells[];
  cells[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = cells[blockDim.x - 1 - threadIdx.x];
}

TRIAL(dynamic_size_too_small, half) {
  int* out = zeros(64);
  mirror_dynamic<<<1, 64, (fixed ? 64 : 32) * sizeof(int)>>>(out);
  return is_mirrored(out, 64);
}

__global__ void left_in_row(int* out, bool guards) {
  __shared__ int tile[2][16];
  const int x = threadIdx.x;
  tile[threadIdx.y][x] = x;
  __syncthreads();
  if (threadIdx.y == 1) out[x] = guards && x == 0 ? 0 : tile[1][x - 1] + 1;
}

TRIAL(subscript_below_zero, second_row) {
  int* out = zeros(16);
  left_in_row<<<1, dim3(16, 2)>>>(out, fixed);
  return is_ramp(out, 16);
}

template <int Alignment>
__global__ void words_in_bytes(int* out) {
  __shared__ char flag[1];
  __shared__ __align__(Alignment) char bytes[32];
  if (threadIdx.x == 0) flag[0] = 7;
  reinterpret_cast<int*>(bytes)[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = reinterpret_cast<int*>(bytes)[flag[0] - threadIdx.x];
}

TRIAL(array_misaligned, after_a_char) {
  int* out = zeros(8);
  fixed ? words_in_bytes<4><<<1, 8>>>(out) : words_in_bytes<1><<<1, 8>>>(out);
  return is_mirrored(out, 8);
}

__global__ void number_pair(int* out, bool narrow) {
  if (narrow) {
    out[0] = 0;
    out[1] = 1;
  } else {
    *reinterpret_cast<long long*>(out) = 1LL << 32;
  }
}

TRIAL(address_misaligned, odd_start) {
  int* out = unwritten(3) + 1;
  number_pair<<<1, 1>>>(out, fixed);
  return is_ramp(out, 2);
}

__global__ void count_into_bins(int* bins) { atomicAdd(&bins[threadIdx.x % 4], 1); }

TRIAL(none, bins_that_stay_empty) {
  int* bins = filled(16, [](int) { return 0; });
  count_into_bins<<<1, 8>>>(bins);
  return holds(bins, 16, [](int i) { return i < 4 ? 2 : 0; });
}
