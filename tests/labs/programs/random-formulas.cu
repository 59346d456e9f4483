// Each thread makes up an expression of its own, out of runs of elements in every kind of memory.
#include "lab.h"

constexpr int rows = 12, cols = 20, threads = 48;
__constant__ double weights[40];

struct Dice {
  unsigned state;
  __device__ int below(int end) {
    state = state * 1664525 + 1013904223;
    return (state >> 10) % end;
  }
};

__device__ double combine(int how, double a, double b) {
  if (how == 0) return a - b;
  if (how == 1) return fmax(a, b);
  if (how == 2) return fmin(a, b);
  return a + b;
}

__device__ double run_of(Dice& dice, const double* A, const double* cells, int width) {
  const int how = dice.below(6), kind = dice.below(7), count = 1 + dice.below(10);
  const int row = dice.below(3), step = dice.below(4), start = dice.below(10);
  double whole = cells[start];
  for (int k = 0; k < count; ++k) {
    const int at = step == 3 ? dice.below(40) : step == 0 ? 39 - start - k : start + step * k;
    double term = cells[at];
    if (kind == 0) term = A[row * width + k] * weights[at];
    if (kind == 1) term = A[(k + row) * width + start] / cells[at];
    if (kind == 2) term = -term * term;
    if (kind == 3) term = sqrt(fabs(term - weights[start])) + 0.5;
    for (int j = 0; kind == 4 && j < 4; ++j) term += A[k * width + start + j];
    whole = combine(how, whole, term);
  }
  return whole;
}

__global__ void make_up(const double* A, const double* x, double* out, int width) {
  __shared__ double cells[threads];
  const int i = blockIdx.x * threads + threadIdx.x;
  cells[threads - 1 - threadIdx.x] = x[i];
  __syncthreads();
  Dice dice{i * 2654435761u};
  double value = run_of(dice, A, cells, width);
  for (int left = dice.below(4); left > 0; --left) {
    const double other = run_of(dice, A, cells, width);
    const int how = dice.below(7);
    value = how == 5 ? value * other : how == 6 ? value + value : combine(how, value, other);
  }
  const double partners = __shfl_xor_sync(threadIdx.x < 32 ? ~0u : 0xFFFFu, value, 1);
  out[i] = i % 5 == 0 ? value + partners : value;
}

int main() {
  const int n = 5 * threads;
  cudaMemcpyToSymbol(weights, made_up<double>(40, 1, 9).data(), sizeof weights);
  double* out = zeros<double>(n);
  make_up<<<5, threads>>>(upload(made_up<double>(rows * cols, 1, 9)),
                          upload(made_up<double>(n, 1, 9)), out, cols);
  download(out, n);
}
