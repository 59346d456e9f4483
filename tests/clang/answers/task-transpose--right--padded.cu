constexpr int TILE_DIM = 16;
__global__ void __launch_bounds__(256) transpose(const int* in, int* out, int rows, int columns) {
  __shared__ int tile[TILE_DIM][TILE_DIM + 1];
  int2 from = make_int2(blockIdx.x * TILE_DIM + threadIdx.x, blockIdx.y * TILE_DIM + threadIdx.y);
  if (from.x < columns && from.y < rows) tile[threadIdx.y][threadIdx.x] = in[from.y * columns + from.x];
  __syncthreads();
  dim3 to(blockIdx.y * TILE_DIM + threadIdx.x, blockIdx.x * TILE_DIM + threadIdx.y);
  if (to.x < rows && to.y < columns) out[to.y * rows + to.x] = tile[threadIdx.x][threadIdx.y];
}
