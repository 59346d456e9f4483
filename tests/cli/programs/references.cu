// Numbers a matrix, and keeps the right values in the way that the first argument names. The second
// names a slip.
#include <array>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

constexpr int rows = 6, columns = 20, count = rows * columns;

__global__ void number(float* out, int width, int height, int step) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) out[y * step + x] = 1 + y * width + x;
}

std::string way, slip;

void launch(float* out, int step = columns) {
  number<<<dim3(slip == "grid" ? 2 : 3, 2), dim3(8, 4)>>>(out, columns, rows, step);
}

void run() {
  static float got[count];
  float* out = nullptr;
  if (way == "managed") {
    cudaMallocManaged(&out, sizeof got);
    launch(out);
    cudaDeviceSynchronize();
  } else if (way == "pitched") {
    size_t pitch = 0;
    cudaMallocPitch(&out, &pitch, columns * sizeof(float), rows);
    launch(out, pitch / sizeof(float));
    cudaMemcpy2D(got, sizeof got / rows, out, pitch, sizeof got / rows, rows,
                 cudaMemcpyDeviceToHost);
  } else {
    cudaMalloc(&out, sizeof got);
    launch(out);
    cudaMemcpy(got, out, slip == "short" ? sizeof got / 2 : sizeof got, cudaMemcpyDeviceToHost);
  }
  cudaFree(out);
}

// Each is filled only after the last call of CUDA's.
template <typename Values>
void fill(Values& values) {
  for (int i = 0; i < count; ++i) values[i] = 1 + i;
}

void in_an_array() {
  float right[count];
  run();
  fill(right);
}

void in_a_vector() {
  run();
  std::vector<double> right;
  for (int i = 0; i < count; ++i) right.push_back(1 + i);
}

void in_a_freed_block() {
  run();
  float* right = static_cast<float*>(malloc(count * sizeof(float)));
  fill(right);
  free(right);
  float* other = static_cast<float*>(calloc(count, sizeof(float)));
  other[0] = 0;
}

void in_a_leaked_block() {
  run();
  float* right = new float[count];
  fill(right);
}

void in_a_pinned_block() {
  float* right = nullptr;
  cudaMallocHost(&right, count * sizeof(float));
  run();
  fill(right);
  cudaFreeHost(right);
}

void in_pairs() {
  auto right = std::make_unique<float2[]>(count / 2);
  run();
  for (int i = 0; i < count / 2; ++i) right[i] = {1.0F + 2 * i, 2.0F + 2 * i};
}

void before_exit() {
  std::array<float, count> right;
  int whole_numbers[count] = {};
  float too_few[7] = {};
  run();
  fill(right);
  exit(0);
}

int main(int argc, char** argv) {
  way = argv[1];
  slip = argc > 2 ? argv[2] : "";
  (way == "vector"   ? in_a_vector
   : way == "freed"  ? in_a_freed_block
   : way == "leaked" ? in_a_leaked_block
   : way == "pinned" ? in_a_pinned_block
   : way == "pairs"  ? in_pairs
   : way == "exit"   ? before_exit
                     : in_an_array)();
}
