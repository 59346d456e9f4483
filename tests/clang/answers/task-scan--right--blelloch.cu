__global__ void scan(const int* g_idata, int* out, int n) {
  __shared__ __align__(8) int temp[256];
  int thid = threadIdx.x;
  int offset = 1;
  int first = 2 * thid < n ? g_idata[2 * thid] : 0;
  int second = 2 * thid + 1 < n ? g_idata[2 * thid + 1] : 0;
  temp[2 * thid] = first;
  temp[2 * thid + 1] = second;
  for (int d = 256 >> 1; d > 0; d >>= 1) {
    __syncthreads();
    if (thid < d) {
      int ai = offset * (2 * thid + 1) - 1;
      int bi = offset * (2 * thid + 2) - 1;
      temp[bi] += temp[ai];
    }
    offset *= 2;
  }
  if (thid == 0) { temp[255] = 0; }
  for (int d = 1; d < 256; d *= 2) {
    offset >>= 1;
    __syncthreads();
    if (thid < d) {
      int ai = offset * (2 * thid + 1) - 1;
      int bi = offset * (2 * thid + 2) - 1;
      int t = temp[ai];
      temp[ai] = temp[bi];
      temp[bi] += t;
    }
  }
  __syncthreads();
  if (2 * thid < n) out[2 * thid] = temp[2 * thid];
  if (2 * thid + 1 < n) out[2 * thid + 1] = temp[2 * thid + 1];
}
