__global__ void histogram(const int* in, int* bins, int n) {
  __shared__ int local[16] = {0};
  for (int i = blockIdx.x * 512 + threadIdx.x; i < min(n, (blockIdx.x + 1) * 512); i += 64)
    atomicAdd(&local[in[i]], 1);
  __syncthreads();
  if (threadIdx.x < 16) atomicAdd(&bins[threadIdx.x], local[threadIdx.x]);
}
