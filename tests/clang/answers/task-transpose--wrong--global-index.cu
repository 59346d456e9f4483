__global__ void transpose(const int* in, int* out, int rows, int columns) {
  __shared__ int tile[16][16];
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < columns && y < rows) {
    tile[threadIdx.y][x] = in[y * columns + x];
    __syncthreads();
    out[x * rows + y] = tile[threadIdx.y][x];
  }
}
