#pragma once

#include <span>

namespace smemlab::sim {

/// Adds `a` times `b` to `c`, on the processor. All are stored column by column, without gaps, and
/// `a` has `rows` rows.
template <typename Number>
void add_product(std::span<Number> c, std::span<const Number> a, std::span<const Number> b,
                 std::size_t rows, unsigned threads);

}  // namespace smemlab::sim
