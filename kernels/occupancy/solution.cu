// Each block of 64 threads adds up 1,024 numbers.
__global__ void sums(const int* in, int* out, int n) {
  __shared__ int tile[64];
  const int t = threadIdx.x, first = blockIdx.x * 1024;
  int own = 0;
  for (int i = t; i < 1024; i += 64)
    own += first + i < n ? in[first + i] : 0;
  tile[t] = own;
  __syncthreads();
  for (int half = 32; half > 0; half /= 2) {
    if (t < half) tile[t] += tile[t + half];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = tile[0];
}
