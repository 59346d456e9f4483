__global__ void step(const float* in, float* out, int w, int h) {
  __shared__ float s[18][18];
  int tx = threadIdx.x + 1, ty = threadIdx.y + 1;
  int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  bool valid = x < w && y < h;
  if (valid) {
    s[ty][tx] = in[y * w + x];
    switch (threadIdx.x) {
      case 0: if (x > 0) s[ty][0] = in[y * w + x - 1]; break;
      case 15: if (x < w - 1) s[ty][18] = in[y * w + x + 1]; break;
    }
    if (ty == 1 && y > 0) s[0][tx] = in[(y - 1) * w + x];
    else if (ty == 16 && y < h - 1) s[17][tx] = in[(y + 1) * w + x];
  }
  __syncthreads();
  if (!valid) return;
  if (x == 0 || y == 0 || x == w - 1 || y == h - 1) out[y * w + x] = s[ty][tx];
  else out[y * w + x] = 0.6 * s[ty][tx] + 0.1 * (s[ty - 1][tx] + s[ty + 1][tx]
                      + s[ty][tx - 1] + s[ty][tx + 1]);
}
