#pragma once

#include <string>
#include <string_view>

namespace smemlab::source {

/// The source with each `__shared__` variable that is not `extern` declared as a plain one, of
/// which every thread has its own. Lines and columns stay as they are.
std::string without_shared(std::string_view source);

}  // namespace smemlab::source
