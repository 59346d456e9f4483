#pragma once

#include <string>

#include "clang/lowering/frame.h"

namespace smemlab::clang {

struct LoweredFunction {
  std::string text;
  FunctionMap map;
};

/// `number` differs for each function of a module.
LoweredFunction lower_function(const ir::Function& function, const Unit& unit, std::size_t number);

}  // namespace smemlab::clang
