__global__ void block_sums(const int* in, int* sums, int n) {
  __shared__ int part[256];
  int t = threadIdx.x;
  int start = 2 * blockIdx.x * blockDim.x;
  part[2 * t] = start + 2 * t < n ? in[start + 2 * t] : 0;
  part[2 * t + 1] = start + 2 * t + 1 < n ? in[start + 2 * t + 1] : 0;
  __syncthreads();
  int stride = 128;
  while (stride >= 1) {
    if (t < stride && t + stride < 256) {
      part[t] = part[t] + part[t + stride];
      __syncthreads();
    }
    stride >>= 1;
  }
  if (!t) sums[blockIdx.x] = part[0];
}
