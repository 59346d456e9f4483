// Shared memory in many shapes, one launch for each.
struct Record {
  char tag;
  double weight;
};

struct Tiles {
  float a[4][4];
  int b[16];
};

__global__ void declared(int* out) {
  __shared__ short cube[2][3][4];
  __shared__ Record records[3];
  __shared__ Tiles tiles;
  __shared__ int total;
  short* mine = &cube[0][0][0] + threadIdx.x;
  *mine = 1;
  records[0].tag = tiles.b[0] = total = 2;
  out[threadIdx.x] = threadIdx.x;
}

__global__ void carved() {
  extern __shared__ float pool[];
  float* limits = pool;
  int4* shape = reinterpret_cast<int4*>(limits + 5);
  float* weights = pool + 8;
  float* beyond = pool + 20;
  float* mine = weights + threadIdx.x;
  limits[threadIdx.x] = 1;
  shape->w = 3;
  *mine = weights[threadIdx.x];
  beyond[threadIdx.x] = 2;
}

__global__ void aliased() {
  extern __shared__ int before[], after[];
  before[threadIdx.x] = after[threadIdx.x - 1];
}

__global__ void shadowed() {
  __shared__ int row[8];
  for (int i = 5; i < 6; ++i) {
    for (int i = 0; i < 3; ++i) {
      row[i] = i;
    }
    row[i] = 0;
  }
}

__device__ int limit;
__shared__ int count;

__device__ void set_count() { count = 7; }

__global__ void hiding() {
  __shared__ int row[1];
  set_count();
  int count = 1, limit = 2;
  row[0] = count + limit;
}

int main() {
  int *out, copy[4];
  cudaMalloc(&out, sizeof copy);
  declared<<<1, 4>>>(out);
  cudaMemcpy(copy, out, sizeof copy, cudaMemcpyDeviceToHost);
  carved<<<1, 4, 64>>>();
  aliased<<<1, 4, 16>>>();
  shadowed<<<1, 1>>>();
  hiding<<<1, 1>>>();
}
