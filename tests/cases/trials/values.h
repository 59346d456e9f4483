// Undefined values and NaNs, and the ways that they take.
#pragma once

#include <cmath>
#include <cub/block/block_merge_sort.cuh>

#include "trial.h"

__global__ void set_in_one_branch(int* out, bool everywhere) {
  __shared__ int cells[32];
  int value;
  if (everywhere || threadIdx.x < 30) value = threadIdx.x;
  cells[threadIdx.x] = value;
  __syncthreads();
  out[threadIdx.x] = cells[31 - threadIdx.x];
}

TRIAL(variable_never_set, through_shared_memory) {
  int* out = zeros(32);
  set_in_one_branch<<<1, 32>>>(out, fixed);
  return is_mirrored(out, 32);
}

__global__ void largest(const int* in, int* out, bool starts) {
  int best;
  if (starts || blockIdx.x + 1 < gridDim.x) best = 0;
  for (int i = 0; i < 4; ++i) {
    if (in[i] > best) best = in[i];
  }
  out[blockIdx.x] = best;
}

TRIAL(variable_never_set, branch_in_the_last_block) {
  int* out = zeros(300);
  largest<<<300, 1>>>(ramp(4), out, fixed);
  return holds(out, 300, [](int) { return 3; });
}

struct Range {
  char tag;
  double low, high;
};

__device__ double width_of(Range range) { return range.high - range.low; }

__global__ void show_width(Range* out, bool whole) {
  Range range;
  range.tag = 'r';
  range.low = 1;
  if (whole) range.high = 3;
  printf("%f\n", width_of(range));
  if (whole) *out = range;
}

TRIAL(variable_never_set, member_is_printed) {
  show_width<<<1, 1>>>(unwritten<Range>(1), fixed);
  return cudaDeviceSynchronize() == cudaSuccess;
}

__global__ void unset_and_unused(int* out) {
  int maybe;
  int some[8];
  union {
    char low;
    long long all;
  } mixed;
  const bool is_even = threadIdx.x % 2 == 0;
  if (is_even) maybe = threadIdx.x;
  some[threadIdx.x % 8] = 0;
  mixed.low = 0;
  const int spare = some[(threadIdx.x + 1) % 8] + maybe;
  const int masked = (spare << 16 >> 8) & 0xFF;
  out[threadIdx.x] = (is_even ? maybe : threadIdx.x) + some[threadIdx.x % 8] + masked +
                     spare * *out + (mixed.all & 0xFF);
}

TRIAL(none, unset_and_unused) {
  int* out = zeros(1);
  unset_and_unused<<<1, 1>>>(out);
  return holds(out, 0);
}

__global__ void scale_by_zero(float* out, bool fills) {
  __shared__ float tile[32];
  if (fills || threadIdx.x < 20) tile[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = tile[31 - threadIdx.x] * out[threadIdx.x];
}

TRIAL(shared_partly_set, times_zero_may_be_nan) {
  float* out = filled(32, [](int) { return 0.0F; });
  scale_by_zero<<<1, 32>>>(out, fixed);
  return holds(out, 32, [](int) { return 0; });
}

__global__ void sort_block(int* keys, int count) {
  using Sort = cub::BlockMergeSort<int, 32, 2>;
  __shared__ Sort::TempStorage storage;
  int own[2] = {keys[2 * threadIdx.x], keys[2 * threadIdx.x + 1]};
  Sort(storage).Sort(own, [](int a, int b) { return a > b; }, count, -1);
  keys[2 * threadIdx.x] = own[0];
  keys[2 * threadIdx.x + 1] = own[1];
}

TRIAL(none, block_merge_sort) {
  int* keys = ramp(64);
  sort_block<<<1, 32>>>(keys, 64);
  return is_mirrored(keys, 64);
}

__global__ void take_logarithms(float* values, float offset) {
  values[threadIdx.x] = logf(values[threadIdx.x] + offset);
}

__global__ void add_products(const float* logarithms, float* total) {
  atomicAdd(total, threadIdx.x * logarithms[threadIdx.x]);
}

TRIAL(float_overflow, in_an_earlier_launch) {
  float* values = filled(8, [](int i) { return static_cast<float>(i); });
  float* total = filled(1, [](int) { return 0.0F; });
  take_logarithms<<<1, 8>>>(values, fixed ? 1 : 0);
  add_products<<<1, 8>>>(values, total);
  float got = 0;
  cudaMemcpy(&got, total, sizeof got, cudaMemcpyDeviceToHost);
  return got > 0;
}

__global__ void normalise(double2* points, double least) {
  double2& point = points[threadIdx.x];
  point.y /= fmax(point.x, least);
}

TRIAL(invalid_operation, zero_by_zero) {
  double2* points = filled(4, [](int i) { return double2{1.0 * i, 0}; });
  normalise<<<1, 4>>>(points, fixed ? 1 : 0);
  double2 got[4];
  cudaMemcpy(got, points, sizeof got, cudaMemcpyDeviceToHost);
  return got[0].y == 0;
}

__global__ void squash(float* values) { values[threadIdx.x] = 1 / (1 + expf(values[threadIdx.x])); }

TRIAL(none, uploaded_nan_and_harmless_infinity) {
  float* values = filled(2, [](int i) { return i == 0 ? NAN : 500.0F; });
  squash<<<1, 2>>>(values);
  float got[2];
  cudaMemcpy(got, values, sizeof got, cudaMemcpyDeviceToHost);
  return std::isnan(got[0]) && got[1] == 0;
}
