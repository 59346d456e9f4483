__device__ float dot4(float4 a, float4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
__global__ void attend(const float* q, const float* k, const float* v, float* out, int n) {
  __shared__ __align__(16) float keys[32][8], values[32][8];
  const int t = threadIdx.x, row = blockIdx.x * 32 + t;
  const float4* query = reinterpret_cast<const float4*>(q) + 2 * min(row, n - 1);
  const float4 low = query[0], high = query[1];
  float most = -1e30f, sum = 0, mix[8] = {0};
  for (int first = 0; first < n; first += 32) {
    for (int d = 0; d < 8 && first + t < n; d += 4) {
      *(float4*)&keys[t][d] = *(const float4*)&k[(first + t) * 8 + d];
      reinterpret_cast<float4&>(values[t][d]) = reinterpret_cast<const float4*>(v)[(first + t) * 2 + d / 4];
    }
    __syncthreads();
    for (int j = 0; j < min(32, n - first); ++j) {
      float4 a = *(float4*)&keys[j][0], b = *(float4*)&keys[j][4];
      float score = dot4(low, a) + dot4(high, b), top = fmaxf(most, score);
      float old = __expf(most - top), own = __expf(score - top);
      sum = sum * old + own;
      for (int d = 0; d < 8; ++d) mix[d] = fmaf(own, values[j][d], mix[d] * old);
      most = top;
    }
    __syncthreads();
  }
  if (row < n)
    for (int d = 0; d < 8; ++d) out[row * 8 + d] = mix[d] / sum;
}
