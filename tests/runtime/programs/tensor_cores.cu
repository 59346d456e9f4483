// Multiplies small whole numbers with every shape, type and layout, and compares with the host. Run
// plainly on a GPU, it shows that the hardware gives what the lowered instructions do.
#include <cuda_bf16.h>
#include <mma.h>

#include <cstdio>
#include <vector>

using namespace nvcuda;

int failures = 0;

__host__ __device__ int element(int matrix, int row, int column) { return (matrix + row * 3 + column * (matrix + 2)) % 7 - 2; }

/// Rows, or else columns, are 48 elements apart.
template <typename Stored>
__device__ void fill(Stored* tile, int matrix, bool by_rows) {
  for (int i = threadIdx.x; i < 32 * 48; i += 32) {
    tile[i] = static_cast<Stored>(float(by_rows ? element(matrix, i / 48, i % 48) : element(matrix, i % 48, i / 48)));
  }
  __syncwarp();
}

template <int M, int N, int K, typename Type, typename Stored, typename Sum, bool ByRows>
__global__ void with_wmma(float* out) {
  using Layout = std::conditional_t<ByRows, wmma::row_major, wmma::col_major>;
  constexpr auto sum_layout = ByRows ? wmma::mem_row_major : wmma::mem_col_major;
  __shared__ __align__(32) Stored a[32 * 48], b[32 * 48];
  __shared__ __align__(32) Sum c[32 * 48];
  fill(a, 0, ByRows);
  fill(b, 1, ByRows);
  fill(c, 2, ByRows);
  wmma::fragment<wmma::matrix_a, M, N, K, Type, Layout> left;
  wmma::fragment<wmma::matrix_b, M, N, K, Type, Layout> right;
  wmma::fragment<wmma::accumulator, M, N, K, Sum> sum;
  wmma::load_matrix_sync(left, a, 48);
  wmma::load_matrix_sync(right, b, 48);
  wmma::load_matrix_sync(sum, c, 48, sum_layout);
  wmma::mma_sync(sum, left, right, sum);
  wmma::store_matrix_sync(c, sum, 48, sum_layout);
  __syncwarp();
  for (int i = threadIdx.x; i < M * N; i += 32) out[i] = float(c[ByRows ? i / N * 48 + i % N : i % N * 48 + i / N]);
}

__global__ void with_mma(float* out) {
  __shared__ __align__(32) half a[32 * 48], b[32 * 48];
  fill(a, 0, true);
  fill(b, 1, true);
  const int lane = threadIdx.x, row = lane / 4, column = lane % 4 * 2;
  const unsigned a_row = __cvta_generic_to_shared(&a[lane % 16 * 48 + lane / 16 * 8]);
  const unsigned b_row = __cvta_generic_to_shared(&b[lane % 16 * 48]);
  unsigned left[4], right[2];
  float sum[4];
  for (int i = 0; i < 4; ++i) sum[i] = element(2, row + i / 2 * 8, column + i % 2);
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(left[0]), "=r"(left[1]), "=r"(left[2]), "=r"(left[3]) : "r"(a_row) : "memory");
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];" : "=r"(right[0]), "=r"(right[1]) : "r"(b_row) : "memory");
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
               : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "r"(right[0]), "r"(right[1]));
  for (int i = 0; i < 4; ++i) out[(row + i / 2 * 8) * 8 + column + i % 2] = sum[i];
}

__global__ void badly_padded(float* out) {
  __shared__ __align__(32) half a[32 * 48];
  fill(a, 0, true);
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
  wmma::load_matrix_sync(left, a, 18);
  out[threadIdx.x] = left.x[0];
}

void compare(void (*kernel)(float*), int m, int n, int k, int line) {
  static float* out = nullptr;
  if (out == nullptr) cudaMalloc(&out, 1024);
  std::vector<float> got(m * n);
  kernel<<<1, 32>>>(out);
  bool right = cudaMemcpy(got.data(), out, got.size() * sizeof(float), cudaMemcpyDeviceToHost) == cudaSuccess;
  for (int i = 0; i < m * n; ++i) {
    int sum = element(2, i / n, i % n);
    for (int j = 0; j < k; ++j) sum += element(0, i / n, j) * element(1, j, i % n);
    right = right && got[i] == sum;
  }
  if (!right) std::printf("line %d\n", line);
  failures += !right;
}

template <int M, int N, int K, typename Type, typename Sum, typename Stored = Type>
void compare_layouts(int line) {
  compare(with_wmma<M, N, K, Type, Stored, Sum, true>, M, N, K, line);
  compare(with_wmma<M, N, K, Type, Stored, Sum, false>, M, N, K, line);
}

int main(int argc, char**) {
  if (argc > 1) compare(badly_padded, 1, 1, 1, __LINE__);
  compare_layouts<16, 16, 16, half, float>(__LINE__);
  compare_layouts<16, 16, 16, half, half>(__LINE__);
  compare_layouts<32, 8, 16, half, float>(__LINE__);
  compare_layouts<8, 32, 16, __nv_bfloat16, float>(__LINE__);
  compare_layouts<16, 16, 16, signed char, int>(__LINE__);
  compare_layouts<16, 16, 8, wmma::precision::tf32, float, float>(__LINE__);
  compare_layouts<8, 8, 4, double, double>(__LINE__);
  compare(with_mma, 16, 8, 16, __LINE__);
  std::printf("%d failures\n", failures);
  return failures;
}
