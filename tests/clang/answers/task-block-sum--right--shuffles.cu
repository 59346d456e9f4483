#define FULL_MASK 0xffffffff
__inline__ __device__ int warpReduceSum(int val) {
  for (int offset = warpSize / 2; offset > 0; offset /= 2)
    val += __shfl_down_sync(FULL_MASK, val, offset);
  return val;
}
__global__ void block_sums(const int* __restrict__ in, int* __restrict__ sums, int n) {
  static __shared__ int shared[32];
  int lane = threadIdx.x % warpSize, wid = threadIdx.x / warpSize;
  int i = blockIdx.x * (blockDim.x * 2) + threadIdx.x;
  int val = (i < n) ? in[i] : 0;
  if (i + blockDim.x < n) val += in[i + blockDim.x];
  val = warpReduceSum(val);
  if (lane == 0) shared[wid] = val;
  __syncthreads();
  val = (threadIdx.x < blockDim.x / warpSize) ? shared[lane] : 0;
  if (wid == 0) val = warpReduceSum(val);
  if (threadIdx.x == 0) sums[blockIdx.x] = val;
}
