#include <float.h>
#include <math.h>
struct Partial {
  float most, sum;
  __device__ Partial operator+(const Partial& other) const {
    const float top = max(most, other.most);
    return {top, sum * __expf(most - top) + other.sum * __expf(other.most - top)};
  }
};
__global__ void softmax(const float* in, float* out, int n) {
  __shared__ Partial parts[64];
  in += blockIdx.x * n;
  out += blockIdx.x * n;
  Partial own{-FLT_MAX, 0};
  for (int i = threadIdx.x; i < n; i += blockDim.x) own = own + Partial{in[i], 1};
  parts[threadIdx.x] = own;
  __syncthreads();
  for (unsigned s = 32; s; s >>= 1) {
    if (threadIdx.x < s) parts[threadIdx.x] = parts[threadIdx.x] + parts[threadIdx.x + s];
    __syncthreads();
  }
  auto [most, sum] = parts[0];
  for (int i = threadIdx.x; i < n; i += blockDim.x) out[i] = __expf(in[i] - most) / sum;
}
