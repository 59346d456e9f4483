__global__ void multiply(const int* a, const int* b, int* c, int n) {
  __shared__ int sa[n][n];
  sa[threadIdx.y][threadIdx.x] = a[0];
}
