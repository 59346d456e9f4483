// C (M x N) is A (M x K) times B (K x N), tile by tile.
#include "lab.h"

__global__ void multiply(const float* A, const float* B, float* C, int M, int K, int N) {
  __shared__ float As[16][16], Bs[16][16];
  int tx = threadIdx.x, ty = threadIdx.y;
  int row = blockIdx.y * 16 + ty, col = blockIdx.x * 16 + tx;
  float sum = 0;
  for (int p = 0; p < K / 16; ++p) {
    As[ty][tx] = A[row * K + p * 16 + tx];
    Bs[ty][tx] = B[(p * 16 + ty) * N + col];
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += As[ty][k] * Bs[k][tx];
    __syncthreads();
  }
  C[row * N + col] = sum;
}

int main() {
  const int M = 32, K = 45, N = 48;
  std::vector<float> A = made_up<float>(M * K, 1, 9), B = made_up<float>(K * N, 1, 9), ref(M * N);
  for (int i = 0; i < M * N; ++i)
    for (int k = 0; k < K; ++k) ref[i] += A[i / N * K + k] * B[k * N + i % N];
  float* C = zeros<float>(M * N);
  multiply<<<dim3(N / 16, M / 16), dim3(16, 16)>>>(upload(A), upload(B), C, M, K, N);
  download(C, M * N);
}
