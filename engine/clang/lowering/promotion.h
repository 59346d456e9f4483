#pragma once

#include <map>
#include <string>

#include "clang/ir/module.h"

namespace smemlab::clang {

/// The local variables that can live in registers, as they do in nvcc's debug build: the scalars
/// whose address only their own loads and stores use. For each `alloca`, whether it is steady: one
/// store comes before all its loads, so a loaded value needs no copy.
std::map<std::string, bool> register_variables(const ir::Function& function);

}  // namespace smemlab::clang
