#pragma once

#include <cstdint>

#include "clang/compile.h"

namespace smemlab::clang {

/// What is added to the user's text. Each has those before it.
enum class Additions : std::uint8_t { none, instances, extern_witnesses };

/// The call that gives the code's IR.
Invocation invocation_for(const DeviceCode& code, Additions additions);

}  // namespace smemlab::clang
