// cuBLAS's GEMM, which programs use for a reference result. It is computed on the host, unchecked.

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <fmt/format.h>
#include <library_types.h>

#include <cstring>

#include "runtime/api/call.h"
#include "sim/matrix_product.h"
#include "support/text.h"

namespace smemlab::runtime {
namespace {

enum BlasStatus : std::uint8_t {
  blas_success = 0,
  blas_not_initialized = 1,
  blas_invalid_value = 7,
  blas_execution_failed = 13
};

struct BlasHandle {
  cudaStream_t stream = nullptr;
  int math_mode = 0;
  // A timing loop asks for one product many times.
  std::string last_factors;
  std::vector<double> last_product;
};

/// Stored column by column.
struct Matrix {
  const void* data = nullptr;
  cudaDataType type = CUDA_R_32F;
  int leading = 0;
  bool is_transposed = false;
  long long batch_stride = 0;
};

struct Gemm {
  int m = 0;
  int n = 0;
  int k = 0;
  Matrix a;
  Matrix b;
  Matrix c;
  const void* alpha = nullptr;
  const void* beta = nullptr;
  cudaDataType scalars = c.type;
  int batches = 1;
};

/// Calls `visit` with a value of the type.
auto with_type(cudaDataType type, auto visit) {
  if (type == CUDA_R_32F) return visit(float{});
  if (type == CUDA_R_64F) return visit(double{});
  if (type == CUDA_R_16F) return visit(__half{});
  if (type == CUDA_R_16BF) return visit(__nv_bfloat16{});
  if (type == CUDA_R_32I) return visit(std::int32_t{});
  if (type == CUDA_R_8I) return visit(std::int8_t{});
  throw Error("smemlab's GEMM takes no complex or 8-bit floating types");
}

std::size_t size_of(cudaDataType type) {
  return with_type(type, [](auto value) { return sizeof value; });
}

template <typename Number>
std::vector<Number> numbers_in(const void* bytes, cudaDataType type, std::size_t count) {
  return with_type(type, [&]<typename Stored>(Stored /*value*/) {
    std::vector<Number> numbers(count);
    const auto* stored = static_cast<const Stored*>(bytes);
    std::transform(stored, stored + count, numbers.begin(),
                   [](Stored each) { return static_cast<Number>(each); });
    return numbers;
  });
}

Rows columns_of(const Matrix& matrix, int batch) {
  const std::size_t size = size_of(matrix.type);
  return {address_of(matrix.data) + (batch * matrix.batch_stride * size), matrix.leading * size};
}

/// The matrix as the product uses it, with `rows` rows.
template <typename Number>
std::vector<Number> fetch_matrix(Session& state, const Matrix& matrix, int batch, std::size_t rows,
                                 std::size_t columns, std::string_view name) {
  if (matrix.is_transposed) std::swap(rows, columns);
  require(std::cmp_greater_equal(matrix.leading, std::max<std::size_t>(rows, 1)),
          cudaErrorInvalidValue,
          "the leading dimension of {} is {}, but its columns have {} elements", name,
          matrix.leading, rows);
  const auto bytes =
      state.memory.fetch(columns_of(matrix, batch), {rows * size_of(matrix.type), columns, 1},
                         fmt::format("matrix {}", name));
  std::vector<Number> stored = numbers_in<Number>(bytes.data(), matrix.type, rows * columns);
  if (!matrix.is_transposed) return stored;
  std::vector<Number> turned(stored.size());
  for (std::size_t at = 0; at < stored.size(); ++at)
    turned[(at % rows * columns) + (at / rows)] = stored[at];
  return turned;
}

template <typename Number>
void multiply(Session& state, BlasHandle& handle, const Gemm& gemm, int batch, const char* name) {
  const std::vector<Number> a = fetch_matrix<Number>(state, gemm.a, batch, gemm.m, gemm.k, "A");
  const std::vector<Number> b = fetch_matrix<Number>(state, gemm.b, batch, gemm.k, gemm.n, "B");
  std::vector<Number> c = fetch_matrix<Number>(state, gemm.c, batch, gemm.m, gemm.n, "C");
  if (c.empty()) return;
  const auto as_text = [](const std::vector<Number>& numbers) {
    return std::string(reinterpret_cast<const char*>(numbers.data()),
                       numbers.size() * sizeof(Number));
  };
  const std::string factors =
      fingerprint(std::array{fmt::format("{} {}", gemm.m, gemm.n), as_text(a), as_text(b)});
  if (std::exchange(handle.last_factors, factors) != factors) {
    std::vector<Number> product(c.size());
    sim::add_product<Number>(product, a, b, gemm.m, state.setup.simulator.threads);
    handle.last_product.assign(product.begin(), product.end());
  }
  const double alpha = numbers_in<double>(gemm.alpha, gemm.scalars, 1)[0];
  const double beta = numbers_in<double>(gemm.beta, gemm.scalars, 1)[0];
  with_type(gemm.c.type, [&]<typename Stored>(Stored /*value*/) {
    std::vector<Stored> result(c.size());
    for (std::size_t at = 0; at < c.size(); ++at) {
      result[at] =
          static_cast<Stored>((alpha * handle.last_product[at]) + (beta == 0 ? 0 : beta * c[at]));
    }
    state.memory.deliver(columns_of(gemm.c, batch),
                         {gemm.m * sizeof(Stored), static_cast<std::size_t>(gemm.n), 1},
                         result.data(), state.stream(handle.stream).id, name);
  });
}

int blas_call(const Work& work, const char* name) {
  const cudaError_t code = library_call(work, name);
  return code == cudaSuccess             ? blas_success
         : code == cudaErrorInvalidValue ? blas_invalid_value
                                         : blas_execution_failed;
}

int run_gemm(BlasHandle* handle, const Gemm& gemm, const char* name) {
  if (handle == nullptr) return blas_not_initialized;
  return blas_call(
      [&](Session& state) {
        require(std::min({gemm.m, gemm.n, gemm.k, gemm.batches}) >= 0 && gemm.alpha != nullptr &&
                    gemm.beta != nullptr,
                cudaErrorInvalidValue, "a size is negative, or a factor is null");
        state.reporter.observer().leave_unchecked(
            "cuBLAS, whose products smemlab works out on the host");
        const bool is_wide = gemm.c.type == CUDA_R_64F || gemm.c.type == CUDA_R_32I;
        for (int batch = 0; batch < gemm.batches; ++batch)
          (is_wide ? multiply<double> : multiply<float>)(state, *handle, gemm, batch, name);
      },
      name);
}

int copy_matrix(int rows, int columns, int size, const void* from, int from_leading, void* to,
                int to_leading, cudaMemcpyKind direction, const char* name = __builtin_FUNCTION()) {
  return blas_call(
      [&](Session& state) {
        require(std::min(rows, columns) >= 0 && size > 0 &&
                    std::min(from_leading, to_leading) >= std::max(rows, 1),
                cudaErrorInvalidValue, "the sizes don't fit together");
        const auto bytes = [&](std::size_t count) { return count * size; };
        const bool has_gaps = from_leading != rows || to_leading != rows;
        state.memory.copy({address_of(to), bytes(to_leading)},
                          {address_of(from), bytes(from_leading)},
                          has_gaps ? cudaExtent{bytes(rows), static_cast<std::size_t>(columns), 1}
                                   : cudaExtent{bytes(rows) * columns, 1, 1},
                          direction);
      },
      name);
}

}  // namespace

CUDA_API int cublasCreate_v2(BlasHandle** handle) {
  *handle = new BlasHandle;
  return blas_success;
}

CUDA_API int cublasDestroy_v2(BlasHandle* handle) {
  if (handle == nullptr) return blas_not_initialized;
  delete handle;
  return blas_call([](Session& state) { state.waited({model::HostEvent::Kind::wait_device}); },
                   "cublasDestroy");
}

CUDA_API int cublasSetStream_v2(BlasHandle* handle, cudaStream_t stream) {
  if (handle == nullptr) return blas_not_initialized;
  handle->stream = stream;
  return blas_success;
}

CUDA_API int cublasGetStream_v2(BlasHandle* handle, cudaStream_t* stream) {
  if (handle == nullptr) return blas_not_initialized;
  *stream = handle->stream;
  return blas_success;
}

CUDA_API int cublasSetPointerMode_v2(BlasHandle* handle, int mode) {
  if (handle == nullptr) return blas_not_initialized;
  return blas_call(
      [&](Session& /*state*/) {
        require(mode == 0 || mode == 1, cudaErrorInvalidValue, "there is no such mode");
        if (mode == 1) throw NotDone("smemlab does not support `CUBLAS_POINTER_MODE_DEVICE`");
      },
      "cublasSetPointerMode");
}

CUDA_API int cublasGetPointerMode_v2(BlasHandle* handle, int* mode) {
  if (handle == nullptr) return blas_not_initialized;
  *mode = 0;
  return blas_success;
}

/// A mode only allows less precision, so the full one is right in each.
CUDA_API int cublasSetMathMode(BlasHandle* handle, int mode) {
  if (handle == nullptr) return blas_not_initialized;
  handle->math_mode = mode;
  return blas_success;
}

CUDA_API int cublasGetMathMode(BlasHandle* handle, int* mode) {
  if (handle == nullptr) return blas_not_initialized;
  *mode = handle->math_mode;
  return blas_success;
}

CUDA_API int cublasSetWorkspace_v2(BlasHandle* handle, void* /*space*/, std::size_t /*bytes*/) {
  return handle == nullptr ? blas_not_initialized : blas_success;
}

CUDA_API const char* cublasGetStatusName(int status) {
  return status == blas_success           ? "CUBLAS_STATUS_SUCCESS"
         : status == blas_not_initialized ? "CUBLAS_STATUS_NOT_INITIALIZED"
         : status == blas_invalid_value   ? "CUBLAS_STATUS_INVALID_VALUE"
                                          : "CUBLAS_STATUS_EXECUTION_FAILED";
}

CUDA_API const char* cublasGetStatusString(int status) { return cublasGetStatusName(status); }

CUDA_API int cublasSetMatrix(int rows, int columns, int size, const void* from, int from_leading,
                             void* to, int to_leading) {
  return copy_matrix(rows, columns, size, from, from_leading, to, to_leading,
                     cudaMemcpyHostToDevice);
}

CUDA_API int cublasGetMatrix(int rows, int columns, int size, const void* from, int from_leading,
                             void* to, int to_leading) {
  return copy_matrix(rows, columns, size, from, from_leading, to, to_leading,
                     cudaMemcpyDeviceToHost);
}

CUDA_API int cublasSetVector(int count, int size, const void* from, int from_step, void* to,
                             int to_step) {
  return copy_matrix(1, count, size, from, from_step, to, to_step, cudaMemcpyHostToDevice);
}

CUDA_API int cublasGetVector(int count, int size, const void* from, int from_step, void* to,
                             int to_step) {
  return copy_matrix(1, count, size, from, from_step, to, to_step, cudaMemcpyDeviceToHost);
}

#define SMEMLAB_TYPED_GEMM(function, name, type)                                           \
  CUDA_API int function(BlasHandle* handle, int of_a, int of_b, int m, int n, int k,       \
                        const void* alpha, const void* a, int lda, const void* b, int ldb, \
                        const void* beta, void* c, int ldc) {                              \
    return run_gemm(handle,                                                                \
                    {m,                                                                    \
                     n,                                                                    \
                     k,                                                                    \
                     {a, type, lda, of_a != 0},                                            \
                     {b, type, ldb, of_b != 0},                                            \
                     {c, type, ldc},                                                       \
                     alpha,                                                                \
                     beta},                                                                \
                    name);                                                                 \
  }

SMEMLAB_TYPED_GEMM(cublasSgemm_v2, "cublasSgemm", CUDA_R_32F)
SMEMLAB_TYPED_GEMM(cublasDgemm_v2, "cublasDgemm", CUDA_R_64F)
SMEMLAB_TYPED_GEMM(cublasHgemm, "cublasHgemm", CUDA_R_16F)

CUDA_API int cublasGemmEx(BlasHandle* handle, int of_a, int of_b, int m, int n, int k,
                          const void* alpha, const void* a, cudaDataType a_type, int lda,
                          const void* b, cudaDataType b_type, int ldb, const void* beta, void* c,
                          cudaDataType c_type, int ldc, int compute_type, int /*algorithm*/) {
  // Each `cublasComputeType_t` is followed by its pedantic form.
  const int sums = compute_type & ~1;
  const cudaDataType scalars = sums == 64   ? CUDA_R_16F
                               : sums == 70 ? CUDA_R_64F
                               : sums == 72 ? CUDA_R_32I
                                            : CUDA_R_32F;
  return run_gemm(handle,
                  {m,
                   n,
                   k,
                   {a, a_type, lda, of_a != 0},
                   {b, b_type, ldb, of_b != 0},
                   {c, c_type, ldc},
                   alpha,
                   beta,
                   scalars},
                  __func__);
}

CUDA_API int cublasSgemmStridedBatched(BlasHandle* handle, int of_a, int of_b, int m, int n, int k,
                                       const float* alpha, const float* a, int lda,
                                       long long a_stride, const float* b, int ldb,
                                       long long b_stride, const float* beta, void* c, int ldc,
                                       long long c_stride, int batches) {
  constexpr cudaDataType type = CUDA_R_32F;
  return run_gemm(handle,
                  {m,
                   n,
                   k,
                   {a, type, lda, of_a != 0, a_stride},
                   {b, type, ldb, of_b != 0, b_stride},
                   {c, type, ldc, false, c_stride},
                   alpha,
                   beta,
                   type,
                   batches},
                  __func__);
}

}  // namespace smemlab::runtime
