// Uses cuBLAS and cuRAND as course programs do. With an argument, it goes on to a texture.
#include <cublas_v2.h>
#include <curand.h>
#include <curand_kernel.h>

#include <cmath>
#include <cstdio>
#include <vector>

__global__ void draw(float* out) {
  curandState state;
  curand_init(7, threadIdx.x, 0, &state);
  out[threadIdx.x] = curand_uniform(&state);
}

int main(int argc, char**) {
  constexpr int m = 5, n = 3, k = 70, leading = 80;
  std::vector<float> host(3 * leading * k);
  float* all;
  cudaMalloc(&all, host.size() * sizeof(float));
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  curandSetPseudoRandomGeneratorSeed(generator, 1);
  curandGenerateUniform(generator, all, host.size());
  draw<<<1, 32>>>(all);
  cudaMemcpy(host.data(), all, host.size() * sizeof(float), cudaMemcpyDeviceToHost);
  double mean = 0;
  for (const float each : host) mean += each / host.size();
  int failures = std::fabs(mean - 0.5) > 0.02 || host[0] == host[1];

  const int b = leading * k, c = 2 * b;
  const float alpha = 2, beta = 0.5F;
  cublasHandle_t handle;
  cublasCreate(&handle);
  cublasMath_t math;
  failures += cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST) + cublasSetMathMode(handle, CUBLAS_PEDANTIC_MATH);
  failures += cublasGetMathMode(handle, &math) != 0 || math != CUBLAS_PEDANTIC_MATH;
  failures += curandGenerateNormal(generator, all, 3, 0, 1) != CURAND_STATUS_LENGTH_NOT_MULTIPLE;
  failures += cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, m, n, k, &alpha, all, leading, all + b, leading, &beta, all + c, leading);
  failures += cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_T, m, n, k, &alpha, all, CUDA_R_32F, leading, all + b, CUDA_R_32F, leading,
                           &alpha, all + c, CUDA_R_32F, leading, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
  failures += cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &alpha, all, 1, all, k, &beta, all, m) != CUBLAS_STATUS_INVALID_VALUE;
  float got[m * n];
  cublasGetMatrix(m, n, sizeof(float), all + c, leading, got, m);
  for (int i = 0; i < m * n; ++i) {
    const int row = i % m, column = i / m;
    double first = 0, second = 0;
    for (int j = 0; j < k; ++j) {
      first += host[j + row * leading] * host[b + j + column * leading];
      second += host[row + j * leading] * host[b + column + j * leading];
    }
    failures += std::fabs(got[i] - (2 * second + 2 * (2 * first + 0.5 * host[c + row + column * leading]))) > 1e-3;
  }
  // Destroying a handle waits for the device.
  float* pinned;
  cudaMallocHost(&pinned, sizeof(float));
  cudaMemcpyAsync(pinned, all, sizeof(float), cudaMemcpyDeviceToHost);
  cublasDestroy(handle);
  failures += *pinned != host[0];
  std::printf("%d failures\n", failures + cudaGetLastError());
  cudaTextureObject_t texture;
  if (argc > 1) cudaCreateTextureObject(&texture, nullptr, nullptr, nullptr);
}
