template <unsigned int blockSize>
__device__ void warpReduce(volatile int* sdata, unsigned int tid) {
  if (blockSize >= 64) sdata[tid] += sdata[tid + 32];
  if (blockSize >= 32) sdata[tid] += sdata[tid + 16];
  if (blockSize >= 16) sdata[tid] += sdata[tid + 8];
  if (blockSize >= 8) sdata[tid] += sdata[tid + 4];
  if (blockSize >= 4) sdata[tid] += sdata[tid + 2];
  if (blockSize >= 2) sdata[tid] += sdata[tid + 1];
}
__global__ void block_sums(const int* in, int* sums, int n) {
  __shared__ int sdata[128];
  unsigned int tid = threadIdx.x, i = blockIdx.x * 256 + tid;
  sdata[tid] = 0;
  if (i < n) sdata[tid] += in[i];
  if (i + 128 < n) sdata[tid] += in[i + 128];
  __syncthreads();
  if (tid < 64) { sdata[tid] += sdata[tid + 64]; } __syncthreads();
  if (tid < 32) warpReduce<128>(sdata, tid);
  if (tid == 0) sums[blockIdx.x] = sdata[0];
}
