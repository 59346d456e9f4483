#pragma once

#include "formula/names.h"
#include "formula/patterns.h"

namespace smemlab::formula {

struct Folded {
  Expression expression;
  std::vector<TermId> leaves;  ///< that it shows; a shared cell with a plain number counts as one
  /// Products that were left out of sums, since a factor is a plain 0.
  std::uint64_t zero_products = 0;
  TermId first_zero = 0;  ///< such a factor
};

/// Whether elements stand as they were loaded, or as earlier launches made them.
enum class Reach : std::uint8_t { one_launch, earlier_launches };

/// A root that is a plain number is read as `kind`.
Folded fold(const TermGraph& graph, TermId root, Kind kind, const Names& names, Reach reach,
            Patterns& patterns);

/// Whether a conversion, or a part, has another value than its operand, beyond rounding.
bool changes_value(const TermGraph& graph, const Term& term);

}  // namespace smemlab::formula
