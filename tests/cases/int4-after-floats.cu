// One dynamic buffer holds a few scale factors and then a box for each thread.
#include <cstdio>

constexpr int kScales = 5, kThreads = 32;

__global__ void areas(int* out) {
  extern __shared__ __align__(16) float pool[];
  float* scales = pool;
#ifdef FIXED
  int4* boxes = reinterpret_cast<int4*>(pool + (kScales + 3) / 4 * 4);
#else
  int4* boxes = reinterpret_cast<int4*>(pool + kScales);
#endif
  const int t = threadIdx.x;
  if (t < kScales) scales[t] = t + 1;
  boxes[t] = make_int4(t, t, 2 * t, 3 * t);  // expect: misaligned
  __syncthreads();
  const int4 box = boxes[kThreads - 1 - t];
  out[t] = scales[t % kScales] * (box.z - box.x) * (box.w - box.y);
}

int main() {
  int out[kThreads], *dOut;
  cudaMalloc(&dOut, sizeof out);
  areas<<<1, kThreads, 8 * sizeof(float) + kThreads * sizeof(int4)>>>(dOut);
  bool right = cudaMemcpy(out, dOut, sizeof out, cudaMemcpyDeviceToHost) == cudaSuccess;
  for (int t = 0; t < kThreads; ++t) {
    const int other = kThreads - 1 - t;
    right &= out[t] == (t % kScales + 1) * 2 * other * other;
  }
  puts(right ? "PASS" : "FAIL");
  return !right;
}
// cause: offset-misaligned
