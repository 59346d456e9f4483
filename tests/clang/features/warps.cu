// flags: -arch=sm_80
template <typename T> __device__ T shuffled(T value, int t) {
  const unsigned all = 0xffffffff;
  return __shfl_sync(all, value, t * 7) + __shfl_up_sync(all, value, 3, 8) +
         __shfl_down_sync(all, value, 2, 16) + __shfl_xor_sync(all, value, 5) +
         __shfl_sync(all, value, 1, 4);
}
__global__ void compute(const int* in, const float* reals, long long* out, double* results) {
  const int t = threadIdx.x;
  long long* next = out + 200 * t;
  double* real = results + 200 * t;
  *next++ = shuffled(in[t] / 8, t);
  *next++ = shuffled((unsigned)in[t], t);
  *next++ = shuffled(in[t] * 100000LL, t);
  *next++ = shuffled((unsigned long)in[t], t);
  *next++ = shuffled((short)in[t], t);
  *real++ = shuffled(reals[t], t);
  *real++ = shuffled(reals[t] / 3.0, t);
  *next++ = __ballot_sync(~0u, in[t] > 0);
  *next++ = __all_sync(~0u, t < 40) + 2 * __any_sync(~0u, t > 40) + 4 * __uni_sync(~0u, t > 40);
  *next++ = __match_any_sync(~0u, t % 5) + __match_any_sync(~0u, (double)(t % 3));
  int same;
  *next++ = __match_all_sync(~0u, t / 40, &same);
  *next++ = same;
  *next++ = __reduce_add_sync(~0u, t) + __reduce_min_sync(~0u, in[t]);
  *next++ = __reduce_max_sync(~0u, (unsigned)in[t]) ^ __reduce_xor_sync(~0u, in[t]);
  *next++ = __reduce_and_sync(~0u, t) + __reduce_or_sync(~0u, t);
  __syncwarp();
  *next++ = __activemask();
  *next++ = __syncthreads_count(in[t] > 0) + 100 * __syncthreads_and(t) + 1000 * __syncthreads_or(t);
  const uint3 place = threadIdx;
  const dim3 shape = blockDim;
  *next++ = place.x + shape.x * shape.y + gridDim.z + blockIdx.y + warpSize;
}
