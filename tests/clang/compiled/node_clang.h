#pragma once

#include "clang/compile.h"

namespace smemlab::test {

/// A `clang::FrontEnd`. One node process serves all calls, and ends with the thread of the first.
clang::Answer node_clang(const clang::Invocation& invocation);

}  // namespace smemlab::test
