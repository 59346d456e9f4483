__device__ int max(int a, int b) { return a > b ? a : b + 1; }
__device__ int nothing(int n) { if (n > 100) return 1; }
__global__ void compute(const int* in, const float* reals, long long* out, double* results) {
  const int t = threadIdx.x;
  int wide = in[t];
  char narrow[] = {wide, 300};
  float real{1.0 / (t + 1)};
  char* text = "text";
#pragma unroll
  nothing(t);
#pragma unroll 0
  for (int i = 0; i < 2; ++i) out[2 * t + i] = narrow[i] + text[i];
  results[t] = real;
  __shared__ int own[64];
  own[t] = max(t, 3) + (1 < t < 5);
  __syncthreads;
  out[128 + t] = own[t];
}
