__global__ void dot(const int* a, const int* b, int* out, int n) {
  __shared__ int cache[128];
  const size_t t = threadIdx.x;
  if (t >= n) return;
  long long sum = 0;
  for (size_t i = t; i < n; i += 128) sum += (long long)a[i] * b[i];
  cache[t] = sum;
  for (int s = 1; s < 128; s *= 2) {
    __syncthreads();
    if (t % (2 * s) != 0) continue;
    cache[t] += cache[t + s];
  }
  if (t == 0) out[0] = cache[0];
}
