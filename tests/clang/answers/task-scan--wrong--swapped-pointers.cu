template <class T> __device__ void swap(T& a, T& b) { T c(a); a = b; b = c; }
__global__ void scan(const int* in, int* out, int n) {
  __shared__ int A[256], B[256];
  int *from = A, *to = B;
  for (int i = threadIdx.x; i < 256; i += 128) from[i] = (i > 0 && i < n) ? in[i - 1] : 0;
  for (int step = 1; step < n; step <<= 1) {
    __syncthreads();
    for (int i = threadIdx.x; i < 256; i += 128)
      to[i] = from[i] + from[i - step];
    swap(from, to);
  }
  for (int i = threadIdx.x; i < n; i += 128) out[i] = from[i];
}
