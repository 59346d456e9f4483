#include "sim/matrix_product.h"

#include <algorithm>

#include "support/parallel.h"
#include "support/vectors.h"

namespace smemlab::sim {
namespace {

// A tile of `a` stays in the cache while a band of columns uses it.
constexpr std::size_t tile_rows = 256;
constexpr std::size_t tile_depth = 128;
constexpr std::size_t band_columns = 64;

template <typename Number>
SMEMLAB_WIDE_VECTORS void add_to_column(Number* c, const Number* a, const Number* b,
                                        std::size_t count, std::size_t depth, std::size_t stride) {
  std::size_t k = 0;
  for (; k + 4 <= depth; k += 4, a += 4 * stride) {
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) {
      c[i] = c[i] + (a[i] * b[k]) + (a[i + stride] * b[k + 1]) + (a[i + (2 * stride)] * b[k + 2]) +
             (a[i + (3 * stride)] * b[k + 3]);
    }
  }
  for (; k < depth; ++k, a += stride) {
    for (std::size_t i = 0; i < count; ++i) c[i] += a[i] * b[k];
  }
}

}  // namespace

template <typename Number>
void add_product(std::span<Number> c, std::span<const Number> a, std::span<const Number> b,
                 std::size_t rows, unsigned threads) {
  const std::size_t columns = c.size() / rows;
  const std::size_t depth = a.size() / rows;
  in_parallel((columns + band_columns - 1) / band_columns, threads, "", {},
              [&](std::size_t band, const Job& /*quiet*/) {
                for (std::size_t i = 0; i < rows; i += tile_rows) {
                  for (std::size_t k = 0; k < depth; k += tile_depth) {
                    for (std::size_t j = band * band_columns;
                         j < std::min(columns, (band + 1) * band_columns); ++j) {
                      add_to_column(&c[i + (j * rows)], &a[i + (k * rows)], &b[k + (j * depth)],
                                    std::min(tile_rows, rows - i), std::min(tile_depth, depth - k),
                                    rows);
                    }
                  }
                }
              });
}

template void add_product(std::span<float>, std::span<const float>, std::span<const float>,
                          std::size_t, unsigned);
template void add_product(std::span<double>, std::span<const double>, std::span<const double>,
                          std::size_t, unsigned);

}  // namespace smemlab::sim
