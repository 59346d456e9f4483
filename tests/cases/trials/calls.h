// Mistakes in the host's calls.
#pragma once

#include <vector>

#include "trial.h"

__global__ void number(int* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i;
}

__global__ void copy(const int* in, int* out) { out[threadIdx.x] = in[threadIdx.x]; }

TRIAL(pointers_swapped, download) {
  int got[8] = {};
  int* out = unwritten(8);
  number<<<1, 8>>>(out, 8);
  fixed ? cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost)
        : cudaMemcpy(out, got, sizeof got, cudaMemcpyDeviceToHost);
  return got[7] == 7;
}

TRIAL(pointers_swapped, upload) {
  int host[4] = {0, 1, 2, 3};
  int* in = unwritten(4);
  fixed ? cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice)
        : cudaMemcpy(host, in, sizeof host, cudaMemcpyHostToDevice);
  return is_ramp(in, 4);
}

TRIAL(wrong_direction, download) {
  int got[8] = {};
  int* out = unwritten(8);
  number<<<1, 8>>>(out, 8);
  cudaMemcpy(got, out, sizeof got, fixed ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice);
  return got[7] == 7;
}

TRIAL(copy_too_large, upload) {
  int host[4] = {0, 1, 2, 3};
  int* in = unwritten(fixed ? 4 : 1);
  return cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice) == cudaSuccess && is_ramp(in, 4);
}

TRIAL(freed_before, twice) {
  int* out = zeros(4);
  if (!fixed) cudaFree(out);
  return cudaFree(out) == cudaSuccess;
}

TRIAL(bad_argument, host_pointer_freed) {
  int host = 0;
  return cudaFree(fixed ? zeros(1) : &host) == cudaSuccess;
}

TRIAL(none, failures_of_the_machine) {
  void* huge = nullptr;
  return cudaSetDevice(9) != cudaSuccess && cudaMalloc(&huge, 1ULL << 50) != cudaSuccess;
}

TRIAL(block_too_large, one_block) {
  int* out = zeros(2000);
  fixed ? number<<<8, 256>>>(out, 2000) : number<<<1, 2000>>>(out, 2000);
  return is_ramp(out, 2000);
}

TRIAL(empty_grid, rounded_down) {
  int* out = zeros(100);
  number<<<fixed ? (100 + 255) / 256 : 100 / 256, 256>>>(out, 100);
  return is_ramp(out, 100);
}

TRIAL(too_much_shared_memory, not_asked_for) {
  constexpr int bytes = 60'000;
  int* out = zeros(32);
  if (fixed) cudaFuncSetAttribute(number, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  number<<<1, 32, bytes>>>(out, 32);
  return is_ramp(out, 32);
}

__global__ void many_sums(const int* in, int* out, int rounds) {
  int sums[96] = {};
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int k = 0; k < 96; ++k) sums[k] += in[k] * (sums[(k + 1) % 96] + round);
  }
  int all = 0;
#pragma unroll
  for (int k = 0; k < 96; ++k) all ^= sums[k];
  out[blockIdx.x * blockDim.x + threadIdx.x] = all + 1;
}

TRIAL(too_many_registers, full_block) {
  int* out = zeros(1024);
  many_sums<<<fixed ? 4 : 1, fixed ? 256 : 1024>>>(zeros(96), out, 1);
  return holds(out, 1024, [](int) { return 1; });
}

TRIAL(host_buffer_too_small, stack) {
  int few[4] = {};
  int all[8] = {};
  int* got = fixed ? all : few;
  cudaMemcpy(got, ramp(8), sizeof all, cudaMemcpyDeviceToHost);
  return got[3] == 3;
}

TRIAL(host_buffer_too_small, static_array) {
  static int table[2][4];
  cudaMemcpy(table[1], ramp(8), fixed ? sizeof table[1] : sizeof table, cudaMemcpyDeviceToHost);
  return table[1][3] == 3;
}

TRIAL(host_buffer_too_small, within_a_vector) {
  const std::vector<int> host{9, 9, 0, 1, 2, 3};
  int* in = zeros(6);
  cudaMemcpy(in, &host[2], (fixed ? 4 : 6) * sizeof(int), cudaMemcpyHostToDevice);
  return is_ramp(in, 4);
}

TRIAL(none, host_buffers_of_other_sizes) {
  int* in = ramp(64);
  int last = 0;
  {
    int few[2];
    cudaMemcpy(few, in, sizeof few, cudaMemcpyDeviceToHost);
  }
  {
    int many[64];
    cudaMemcpy(many, in, sizeof many, cudaMemcpyDeviceToHost);
    last = many[63];
  }
  int* grown = static_cast<int*>(realloc(malloc(8), 64 * sizeof(int)));
  cudaMemcpy(grown, in, 64 * sizeof(int), cudaMemcpyDeviceToHost);
  return last == grown[63];
}

TRIAL(size_in_elements, download) {
  std::vector<int> got(64);
  int* out = unwritten(64);
  number<<<1, 64>>>(out, 64);
  cudaMemcpy(got.data(), out, fixed ? 64 * sizeof(int) : 64, cudaMemcpyDeviceToHost);
  return got[63] == 63;
}

TRIAL(none, copies_in_quarters) {
  std::vector<int> got(64);
  int* out = unwritten(64);
  number<<<1, 64>>>(out, 64);
  for (int at = 0; at < 64; at += 16) cudaMemcpy(&got[at], out + at, 64, cudaMemcpyDeviceToHost);
  return got[63] == 63;
}

TRIAL(none, fill_of_equal_bytes) {
  int* far = unwritten(1);
  cudaMemset(far, 0x3f3f3f3f, sizeof(int));
  return holds(far, 0x3f3f3f3f);
}

TRIAL(output_partly_fetched, last_rows) {
  int* out = unwritten(64);
  number<<<1, 64>>>(out, 64);
  return is_ramp(out, fixed ? 64 : 40);
}

TRIAL(output_partly_written, wrong_count) {
  int* out = unwritten(64);
  number<<<1, 64>>>(out, fixed ? 64 : 50);
  return is_ramp(out, 64);
}

TRIAL(output_never_passed, other_buffer) {
  int* out = unwritten(8);
  number<<<1, 8>>>(fixed ? out : unwritten(8), 8);
  return is_ramp(out, 8);
}

__global__ void row_sums(const int* in, int* out, int columns) {
  int sum = 0;
  for (int k = 0; k < columns; ++k) sum += in[threadIdx.x * 20 + k];
  out[threadIdx.x] = sum;
}

TRIAL(input_partly_read, last_columns) {
  int* out = unwritten(4);
  row_sums<<<1, 4>>>(filled(80, [](int) { return 1; }), out, fixed ? 20 : 16);
  return holds(out, 4, [](int) { return 20; });
}

__global__ void greet(bool speaks) {
  if (speaks) printf("hello\n");
}

TRIAL(print_not_awaited, last_launch) {
  greet<<<1, 1>>>(true);
  if (fixed) cudaDeviceSynchronize();
  return true;
}

TRIAL(none, print_then_reset) {
  greet<<<1, 1>>>(true);
  cudaDeviceReset();
  greet<<<1, 1>>>(false);
  return true;
}

struct Streams {
  Streams() {
    cudaStreamCreate(&one);
    cudaStreamCreate(&other);
  }
  cudaStream_t one = nullptr;
  cudaStream_t other = nullptr;
};

TRIAL(allocation_not_awaited, other_stream) {
  const Streams streams;
  int* out = nullptr;
  cudaMallocAsync(&out, 32, fixed ? streams.other : streams.one);
  number<<<1, 8, 0, streams.other>>>(out, 8);
  return is_ramp(out, 8);
}

TRIAL(freed_too_early, other_stream) {
  const Streams streams;
  int* in = nullptr;
  int* out = zeros(8);
  cudaMallocAsync(&in, 32, streams.one);
  number<<<1, 8, 0, streams.one>>>(in, 8);
  copy<<<1, 8, 0, streams.one>>>(in, out);
  cudaFreeAsync(in, fixed ? streams.one : streams.other);
  return is_ramp(out, 8);
}

TRIAL(none, time_after_a_copy) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  int* out = unwritten(8);
  cudaEventRecord(start);
  number<<<1, 8>>>(out, 8);
  cudaEventRecord(stop);
  float milliseconds = 0;
  return is_ramp(out, 8) && cudaEventElapsedTime(&milliseconds, start, stop) == cudaSuccess;
}

TRIAL(address_of_host_pointer, upload) {
  std::vector<int> host{0, 1, 2, 3};
  const int* values = host.data();
  int* in = unwritten(4);
  cudaMemcpy(in, fixed ? static_cast<const void*>(values) : &values, 16, cudaMemcpyHostToDevice);
  return is_ramp(in, 4);
}

TRIAL(address_of_device_pointer, fill) {
  int* out = ramp(4);
  cudaMemset(fixed ? static_cast<void*>(out) : &out, 0, 16);
  return holds(out, 4, [](int) { return 0; });
}

__constant__ int constants[8];

__global__ void read_constants(int* out) { out[threadIdx.x] = constants[threadIdx.x]; }

bool has_constants() {
  int* out = unwritten(8);
  read_constants<<<1, 8>>>(out);
  return is_ramp(out, 8);
}

TRIAL(copy_to_symbol_missing, plain_copy) {
  const int host[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  fixed ? cudaMemcpyToSymbol(constants, host, sizeof host)
        : cudaMemcpy(constants, host, sizeof host, cudaMemcpyHostToDevice);
  return has_constants();
}

TRIAL(size_in_elements, constants) {
  const int host[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  cudaMemcpyToSymbol(constants, host, fixed ? sizeof host : 8);
  return has_constants();
}

__global__ void halve(float* values) { values[threadIdx.x] /= 2; }

TRIAL(memset_as_fill, ones_of_floats) {
  float* values = filled(8, [](int) { return 1.0F; });
  if (!fixed) cudaMemset(values, 1, 8 * sizeof(float));
  halve<<<1, 8>>>(values);
  return holds(values, 8, [](int) { return 0.5F; });
}

__global__ void number_rows(int* out, int row_step) {
  out[blockIdx.x * row_step + threadIdx.x] = blockIdx.x * blockDim.x + threadIdx.x;
}

TRIAL(indices_overlap, rows_too_short) {
  int* out = zeros(32);
  number_rows<<<4, 8>>>(out, fixed ? 8 : 4);
  return is_ramp(out, 32);
}

int* numbered_rows(size_t& pitch) {
  int* out = nullptr;
  cudaMallocPitch(&out, &pitch, 50 * sizeof(int), 8);
  number_rows<<<8, 50>>>(out, pitch / sizeof(int));
  return out;
}

TRIAL(flat_copy_of_rows, download) {
  size_t pitch = 0;
  const int* out = numbered_rows(pitch);
  int got[8][50];
  fixed ? cudaMemcpy2D(got, sizeof *got, out, pitch, sizeof *got, 8, cudaMemcpyDeviceToHost)
        : cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
  return got[7][49] == 399;
}

TRIAL(none, rows_fetched_with_their_gaps) {
  size_t pitch = 0;
  const int* out = numbered_rows(pitch);
  std::vector<int> got(8 * pitch / sizeof(int));
  cudaMemcpy(got.data(), out, 8 * pitch, cudaMemcpyDeviceToHost);
  return got[7 * pitch / sizeof(int) + 49] == 399;
}

__global__ void count_letters(const signed char* text, int* count, bool fixed) {
  __shared__ int bins[256];
  bins[threadIdx.x] = 0;
  __syncthreads();
  const signed char letter = text[threadIdx.x];
  atomicAdd(&bins[fixed ? static_cast<unsigned char>(letter) : letter], 1);
  __syncthreads();
  count[threadIdx.x] = bins[threadIdx.x];
}

TRIAL(negative_index, signed_letters) {
  int* count = zeros(256);
  count_letters<<<1, 256>>>(filled(256, [](int i) { return static_cast<signed char>(i); }), count,
                            fixed);
  return holds(count, 256, [](int) { return 1; });
}
