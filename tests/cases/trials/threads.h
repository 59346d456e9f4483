// Mistakes between threads, and advice on speed.
#pragma once

#include <mma.h>

#include <cuda/atomic>
#include <cuda/barrier>

#include "trial.h"

__global__ void hand_over(int* out, bool fixed) {
  __shared__ int cells[32];
  const int lane = threadIdx.x % 32;
  if (fixed) {
    if (threadIdx.x < 32) cells[lane] = lane;
    __syncthreads();
    if (threadIdx.x >= 32) out[lane] = cells[lane];
    return;
  }
  if (threadIdx.x < 32) {
    cells[lane] = lane;
  } else {
    out[lane] = cells[lane];
  }
}

TRIAL(barrier_across_branches, two_warps) {
  int* out = zeros(32);
  hand_over<<<1, 64>>>(out, fixed);
  return is_ramp(out, 32);
}

__global__ void swap_neighbours(int* out, bool waits) {
  __shared__ int cells[64];
  cells[threadIdx.x] = threadIdx.x ^ 1;
  if (waits) __syncwarp();
  out[threadIdx.x] = cells[threadIdx.x ^ 1];
}

TRIAL(warp_sync_missing, neighbours) {
  int* out = zeros(64);
  swap_neighbours<<<1, 64>>>(out, fixed);
  return is_ramp(out, 64);
}

__global__ void await_flag(int* out, bool fixed) {
  __shared__ int ready;
  if (threadIdx.x == 0) ready = 0;
  __syncthreads();
  if (fixed) {
    cuda::atomic_ref<int, cuda::thread_scope_block> flag(ready);
    if (threadIdx.x == 32) flag.store(1);
    while (flag.load() == 0) continue;
  } else {
    if (threadIdx.x == 0) ready = 1;
    for (int tries = 0; threadIdx.x == 32 && tries < 1000; ++tries) __nanosleep(100);
    if (threadIdx.x == 32) {
      while (ready == 0) continue;
    }
  }
  out[threadIdx.x] = threadIdx.x;
}

TRIAL(spin_on_plain_flag, between_warps) {
  int* out = zeros(64);
  await_flag<<<1, 64>>>(out, fixed);
  return is_ramp(out, 64);
}

__global__ void store_own(int* out, int per_thread, int per_block) {
  out[blockIdx.x * per_block + threadIdx.x * per_thread] = blockIdx.x * blockDim.x + threadIdx.x;
}

TRIAL(threads_share_cell, no_thread_index) {
  int* out = zeros(8);
  store_own<<<1, 8>>>(out, fixed, 8);
  return is_ramp(out, 8);
}

TRIAL(blocks_share_cell, no_block_index) {
  int* out = zeros(16);
  store_own<<<2, 8>>>(out, 1, fixed ? 8 : 0);
  return is_ramp(out, 16);
}

__global__ void shift_left(int* cells, bool alone) {
  if (alone && threadIdx.x != 0) return;
  for (int i = 0; i < 7; ++i) cells[i] = cells[i + 1];
}

TRIAL(same_work_in_all_threads, sequential_loop) {
  int* cells = filled(8, [](int i) { return i - 1; });
  shift_left<<<1, 64>>>(cells, fixed);
  return is_ramp(cells, 7);
}

__global__ void fold_rows(int* out, int row_step) {
  __shared__ int cells[4];
  int* row = cells + threadIdx.y * row_step;
  row[threadIdx.x] = 1;
  __syncthreads();
  if (threadIdx.x == 0) row[0] += row[1];
  if (threadIdx.x == 0) out[threadIdx.y] = row[0];
}

TRIAL(index_lacks_axis, step_of_a_reduction) {
  int* out = zeros(2);
  fold_rows<<<1, dim3(2, 2)>>>(out, fixed ? 2 : 0);
  return holds(out, 2, [](int) { return 2; });
}

__global__ void mirror_behind_phase(int* out, bool arrives_after) {
  __shared__ cuda::barrier<cuda::thread_scope_block> meeting;
  __shared__ int cells[64];
  if (threadIdx.x == 0) init(&meeting, 64);
  __syncthreads();
  if (!arrives_after) meeting.arrive_and_wait();
  cells[threadIdx.x] = threadIdx.x;
  if (arrives_after) meeting.arrive_and_wait();
  out[threadIdx.x] = cells[63 - threadIdx.x];
}

TRIAL(phase_not_awaited, arrival_before_write) {
  int* out = zeros(64);
  mirror_behind_phase<<<1, 64>>>(out, fixed);
  return is_mirrored(out, 64);
}

__global__ void half_a_warp(int* out, unsigned mask) {
  if (threadIdx.x < 16) __syncwarp(mask);
  __syncthreads();
  out[threadIdx.x] = threadIdx.x;
}

TRIAL(masked_lane_absent, full_mask_in_a_branch) {
  int* out = zeros(32);
  half_a_warp<<<1, 32>>>(out, fixed ? 0xFFFF : ~0U);
  return is_ramp(out, 32);
}

__global__ void count_odd(int* out, unsigned mask) {
  out[threadIdx.x] = __popc(__ballot_sync(mask, threadIdx.x % 2));
}

TRIAL(caller_outside_mask, vote) {
  int* out = zeros(32);
  count_odd<<<1, 32>>>(out, fixed ? ~0U : 0xFFFF);
  return holds(out, 32, [](int) { return 16; });
}

__global__ void group_sums(int* out, int first) {
  int sum = 1;
  for (int by = first; by > 0; by /= 2) sum += __shfl_down_sync(~0U, sum, by, 8);
  if (threadIdx.x % 8 == 0) out[threadIdx.x / 8] = sum;
}

TRIAL(shuffle_too_far, narrow_groups) {
  int* out = zeros(4);
  group_sums<<<1, 32>>>(out, fixed ? 4 : 8);
  return holds(out, 4, [](int) { return 8; });
}

__global__ void add_setting(int* out, bool alone) {
  __shared__ int setting;
  if (!alone || threadIdx.x == 0) setting = 0;
  __syncthreads();
  out[threadIdx.x] = threadIdx.x + setting;
}

TRIAL(every_thread_stores_scalar, setting) {
  int* out = zeros(64);
  add_setting<<<1, 64>>>(out, fixed);
  return is_ramp(out, 64);
}

struct Particle {
  int x, y, z, mass;
};

__global__ void mirror_members(int* out) {
  __shared__ Particle particles[32];
  particles[threadIdx.x].x = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = particles[31 - threadIdx.x].x;
}

template <int Stride, bool Skips>
__global__ void mirror_strided(int* out) {
  __shared__ int cells[33 * Stride];
  const auto at = [](int t) { return t * Stride + (Skips ? t * Stride / 32 : 0); };
  cells[at(threadIdx.x)] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = cells[at(31 - threadIdx.x)];
}

TRIAL(array_of_structs, one_member) {
  int* out = zeros(32);
  fixed ? mirror_strided<1, false><<<1, 32>>>(out) : mirror_members<<<1, 32>>>(out);
  return is_mirrored(out, 32);
}

TRIAL(strided_index, level_of_a_scan) {
  int* out = zeros(32);
  fixed ? mirror_strided<32, true><<<1, 32>>>(out) : mirror_strided<32, false><<<1, 32>>>(out);
  return is_mirrored(out, 32);
}

template <int Row>
__global__ void square_of_ones(float* out) {
  using namespace nvcuda;
  __shared__ __align__(32) half tile[16][Row];
  for (int i = threadIdx.x; i < 16 * Row; i += 32) (&tile[0][0])[i] = 1;
  __syncthreads();
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::fill_fragment(sum, 0);
  wmma::load_matrix_sync(a, &tile[0][0], Row);
  wmma::load_matrix_sync(b, &tile[0][0], Row);
  wmma::mma_sync(sum, a, b, sum);
  wmma::store_matrix_sync(out, sum, 16, wmma::mem_row_major);
}

TRIAL(matrix_rows_unpadded, rows_of_64) {
  float* out = unwritten<float>(256);
  fixed ? square_of_ones<72><<<1, 32>>>(out) : square_of_ones<64><<<1, 32>>>(out);
  return holds(out, 256, [](int) { return 16; });
}
