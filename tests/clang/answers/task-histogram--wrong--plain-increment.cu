const int NUM_BINS = 16;
__global__ void histogram(const int* in, int* bins, int n) {
  __shared__ unsigned int local[NUM_BINS];
  if (threadIdx.x < NUM_BINS) local[threadIdx.x] = 0u;
  __syncthreads();
  #pragma unroll
  for (int j = 0; j < 8; j++) {
    int i = blockIdx.x * 512 + j * 64 + threadIdx.x;
    if (i < n) local[in[i]]++;
  }
  __syncthreads();
  if (threadIdx.x < NUM_BINS) atomicAdd(bins + threadIdx.x, local[threadIdx.x]);
}
