__global__ void dot(const int* a, const int* b, int* out, int n) {
  __shared__ int cache[128];
  int tid = threadIdx.x;
  int temp;
  while (tid < n) {
    temp += a[tid] * b[tid];
    tid += blockDim.x * gridDim.x;
  }
  cache[threadIdx.x] = temp;
  __syncthreads();
  int i = blockDim.x / 2;
  do {
    if (threadIdx.x < i) cache[threadIdx.x] += cache[threadIdx.x + i];
    __syncthreads();
    i /= 2;
  } while (i != 0);
  if (threadIdx.x == 0) *out = cache[0];
}
