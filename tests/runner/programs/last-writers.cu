// Elements whose last writer is hard to find. The argument chooses the launches.
#include <string>

__global__ void total(const int* in, int* out) {
  __shared__ int part[1];
  int sum = 0;
  for (int i = 0; i < 1100; ++i) sum += in[threadIdx.x];
  if (threadIdx.x == 7) out[0] = part[0] = sum;
}

__device__ int grid[80][80];

__global__ void matrices(int* flat, int (*rows)[48]) {
  const int x = blockIdx.x * 8 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
  flat[y * 48 + x] = 100 * y + x;
  rows[y][x] = 100 * y + x + 1;
  grid[y][x] = 100 * y + x + 2;
}

__global__ void step(const int* in, int* out) {
  __shared__ int cell[1];
  cell[0] = in[0] + 1;
  out[0] = cell[0];
}

__global__ void fill(int4* wide, int value) {
  wide[blockIdx.x * 256 + threadIdx.x] = {value, value + 1, value + 2, value + 3};
}

__global__ void constant(int* out, int value) { out[blockIdx.x * 256 + threadIdx.x] = value; }

__global__ void tally(int* out) { atomicAdd(out, 1); }

int main(int, char** argv) {
  const std::string name = argv[1];
  int *a, *b;
  cudaMalloc(&a, 1 << 20);
  cudaMalloc(&b, 1 << 20);
  cudaMemset(a, 0, 1 << 20);
  for (int i = 0; i < 1024; ++i) cudaMemset(a + i, 2, 1);
  if (name == "long") total<<<1, 1024>>>(a, b);
  if (name == "matrices") matrices<<<dim3(6, 6), dim3(8, 8)>>>(a, reinterpret_cast<int(*)[48]>(b));
  for (int launch = 0; name == "steps" && launch < 1001; ++launch, std::swap(a, b))
    step<<<1, 1>>>(a, b);
  if (name == "wide") fill<<<40, 256>>>(reinterpret_cast<int4*>(b), 10);
  for (const int value : {1, 1, 1, 2, 2, 2, 1, 1, 1}) {
    if (name == "repeats") constant<<<128, 256>>>(b, value);
  }
  if (name == "tally" || name == "cleared") tally<<<300, 32>>>(a);
  if (name == "cleared") cudaMemset(a, 0, 4);
  cudaDeviceSynchronize();
}
