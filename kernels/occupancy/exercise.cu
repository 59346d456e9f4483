// Each block of 64 threads adds up 1,024 numbers.
__global__ void sums(const int* in, int* out, int n) {
  __shared__ int tile[1024];
  const int t = threadIdx.x, first = blockIdx.x * 1024;
  for (int i = t; i < 1024; i += 64)
    tile[i] = first + i < n ? in[first + i] : 0;
  __syncthreads();
  for (int half = 512; half > 0; half /= 2) {
    for (int i = t; i < half; i += 64)
      tile[i] += tile[i + half];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = tile[0];
}
