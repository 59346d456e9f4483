__global__ void softmax(const float* in, float* out, int n) {
  __shared__ float total;
  float most = -INFINITY;
  if (threadIdx.x == 0) total = 0.0;
  __syncthreads();
  for (int i = threadIdx.x; i < n; i += 64) atomicAdd(&total, __expf(in[blockIdx.x * n + i] - most));
  __syncthreads();
  for (int i = threadIdx.x; i < n; i += 64)
    out[blockIdx.x * n + i] = __expf(in[blockIdx.x * n + i] - most) / total;
}
