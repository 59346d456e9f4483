// A race that does no harm while the first warp goes first, on a value from constant memory.
__constant__ float scale[2] = {0.5F, 1234567.0F};

__global__ void scaled(float* out) {
  __shared__ float cells[64];
  cells[threadIdx.x] = scale[1];
  out[threadIdx.x] = cells[threadIdx.x % 32];
}

int main() {
  float* out;
  cudaMalloc(&out, 64 * sizeof(float));
  scaled<<<1, 64>>>(out);
  cudaDeviceSynchronize();
}
