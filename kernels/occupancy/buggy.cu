#ifndef KILOBYTES
#define KILOBYTES 48
#endif

// Each block of 128 threads reverses its 128 numbers.
__global__ void reverse(const int* in, int* out) {
  // Large, "to be on the safe side".
  __shared__ int tile[KILOBYTES * 256];
  const int t = threadIdx.x, first = blockIdx.x * 128;
  tile[t] = in[first + t];
  __syncthreads();
  out[first + t] = tile[127 - t];
}
