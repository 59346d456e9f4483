__global__ void reverse(int* data, int n) {
  __shared__ int s[256];
  unsigned int t = threadIdx.x;
  s[t] = data[t];
  __syncthreads();
  data[t] =
      s[n - t];
}
