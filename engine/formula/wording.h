#pragma once

#include <set>

#include "formula/patterns.h"
#include "model/formula.h"

namespace smemlab::formula {

struct Wording {
  std::string text;
  std::vector<std::string> definitions;  ///< "where t1 = ..."
  bool is_whole = true;                  ///< nothing is left out
};

/// `taken` has the user's names, which no variable of a fold may have.
Wording words_for(const Patterns& patterns, const Expression& expression,
                  const std::set<std::string>& taken, model::Terms terms);

}  // namespace smemlab::formula
