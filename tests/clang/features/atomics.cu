template <typename T> __device__ void integers(T* at, T value, long long*& next) {
  *next++ = atomicMin(at, value);
  *next++ = atomicMax(at + 1, value);
  *next++ = atomicAnd(at + 2, value | 0x7ff0);
  *next++ = atomicOr_block(at + 3, value & 0x1111);
  *next++ = atomicXor_system(at + 4, value);
}
template <typename T> __device__ void counts(T* at, T value, long long*& next) {
  integers(at, value, next);
  *next++ = atomicAdd(at + 5, value);
  *next++ = atomicExch(at + 6, value);
  *next++ = atomicCAS(at + 7, 0, value);
}
__device__ int ints[9];
__device__ long long longs[5];
__device__ unsigned long long wide[8];
__device__ unsigned short narrow;
__device__ double total;
__global__ void compute(const int* in, const float* reals, long long* out, double* results) {
  const int t = threadIdx.x;
  long long* next = out + 200 * t;
  double* real = results + 200 * t;
  __shared__ unsigned own[11];
  __shared__ float sums[2];
  if (t < 11) own[t] = 0;
  if (t < 2) sums[t] = 0;
  __syncthreads();
  counts(ints, in[t], next);
  counts<unsigned>(own, in[t], next);
  counts(wide, (unsigned long long)in[t] << 9, next);
  integers(longs, in[t] * 1000LL, next);
  *next++ = atomicSub(&ints[8], t) + atomicSub(&own[8], 3u);
  *next++ = atomicInc(&own[9], 10) + atomicDec(&own[10], 10);
  *next++ = atomicCAS(&narrow, (unsigned short)t, (unsigned short)(t + 1));
  *real++ = atomicAdd(sums, reals[t]) + atomicExch(sums + 1, reals[t]) + atomicAdd(&total, 0.1);
  __threadfence_block();
  __threadfence();
  __threadfence_system();
}
