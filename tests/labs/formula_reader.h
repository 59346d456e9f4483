#pragma once

#include <functional>
#include <span>
#include <string>

namespace smemlab::test {

/// Gives the value of "A[9][12]" or "n".
using ValueOf = std::function<double(const std::string& name)>;

/// Works a formula out from its printed lines alone: the first, and the "where" lines after it.
/// Throws if it is not written as the manual says.
double evaluate(std::span<const std::string> lines, const ValueOf& value_of);

}  // namespace smemlab::test
