// Each block reverses its own numbers, through shared memory.
// Take the barrier out, press Run, and see what happens.
__global__ void reverse(const int* in, int* out) {
  __shared__ int tile[8];
  const int t = threadIdx.x;
  const int i = blockIdx.x * 8 + t;
  tile[t] = in[i];
  __syncthreads();
  out[i] = tile[7 - t];
}
