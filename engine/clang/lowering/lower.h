#pragma once

#include <string>

#include "clang/compile.h"
#include "clang/ir/module.h"

namespace smemlab::clang {

/// The PTX of the IR that Clang made of `code`, with its debug entries. Throws `Unsupported`.
std::string lower(const ir::Module& module, const DeviceCode& code);

}  // namespace smemlab::clang
