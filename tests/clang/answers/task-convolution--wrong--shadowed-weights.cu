__global__ void convolve(const int* in, const int* weights, int* out, int n) {
  __shared__ int tile[70];
  int w[7];
  int t = threadIdx.x, i = blockIdx.x * 64 + t;
  for (int k = 0; k < 6; k++) w[k] = weights[k];
  for (int k = t; k < 70; k += 64) {
    int i = blockIdx.x * 64 + k - 3;
    bool inside = i >= 0 && i < n;
    tile[k] = inside ? in[i] : 0;
  }
  __syncthreads();
  int sum = 0;
  for (int k = 0; k < 7; k++) {
    sum += w[k]
         * tile[t + k];
  }
  if (i < n) out[i] = sum;
}
