// Buffers of many shapes. The argument chooses the kernel.
#include <cuda_fp16.h>

#include <string>

#include "lab.h"

__constant__ float mask[3][5];

__global__ void tiled(const float* a, const float* b, float* c, int m, int k, int n) {
  __shared__ float sa[16][16], sb[16][16];
  int x = threadIdx.x, y = threadIdx.y, col = blockIdx.x * 16 + x, row = blockIdx.y * 16 + y;
  float sum = 0;
  for (int p = 0; p < k / 16; ++p) {
    sa[y][x] = a[row * k + p * 16 + x];
    sb[y][x] = b[(p * 16 + y) * n + col];
    __syncthreads();
    for (int i = 0; i < 16; ++i) sum += sa[y][i] * sb[i][x];
    __syncthreads();
  }
  c[row * n + col] = sum;
}

__global__ void flat(const float* in, float* out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
    out[i] = in[i] * mask[1][i % 5];
}

__global__ void pitched(float* out, size_t pitch) {
  ((float*)((char*)out + threadIdx.y * pitch))[threadIdx.x] = 1;
}

__global__ void lengthy(const float* in, float* out) {
  float sum = 0;
  for (int round = 0; round < 300; ++round)
    for (int i = 0; i < 128; ++i) sum += in[i];
  out[blockIdx.x * 32 + threadIdx.x] = sum;
}

__global__ void scattered(const float* in, float* out) {
  float sum = 0;
  for (int i = 0; i < 50; ++i) sum += in[i] * in[i * i % 97];
  *out = sum;
}

__global__ void softmax(const float* in, float* out) {
  *out = expf(10 * in[0] + 100) / expf(10 * in[1] + 100);
}

__global__ void twice_plus(float* x, float step) { x[threadIdx.x] = x[threadIdx.x] * 2 + step; }

__global__ void odds_and_ends(const float* in, float* out) {
  out[0] = 1 / 2 * in[0] + (int(in[1]) >> 1) + 1 / in[2] + __half2float(hexp(__float2half(in[3])));
}

int main(int, char** arguments) {
  const std::string kernel = arguments[1];
  float* in = upload(made_up<float>(32 * 40, 1, 9));
  float* out = zeros<float>(32 * 128);
  size_t pitch = 0;
  if (kernel == "tiled")
    tiled<<<dim3(8, 2), dim3(16, 16)>>>(in, zeros<float>(40 * 128), out, 32, 40, 128);
  if (kernel == "flat") flat<<<2, 64>>>(in, out, 32 * 40);
  if (kernel == "pitched") {
    cudaMallocPitch(&out, &pitch, 20 * sizeof(float), 6);
    pitched<<<1, dim3(20, 6)>>>(out, pitch);
  }
  if (kernel == "lengthy") lengthy<<<2, 32>>>(in, out);
  if (kernel == "scattered") scattered<<<1, 1>>>(in, out);
  if (kernel == "softmax") softmax<<<1, 1>>>(in, out);
  for (int step = 1; kernel == "in-place" && step <= 2; ++step) twice_plus<<<1, 4>>>(in, step);
  if (kernel == "odds") odds_and_ends<<<1, 1>>>(in, out);
  download(out, 1);
}
