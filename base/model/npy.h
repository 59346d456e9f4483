#pragma once

#include <string_view>
#include <vector>

namespace smemlab::model {

/// The numbers of a file that `numpy.save` wrote, in C's order. Throws an `Error` with `name` in
/// it.
std::vector<double> read_npy(std::string_view bytes, std::string_view name);

}  // namespace smemlab::model
