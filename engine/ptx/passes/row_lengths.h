#pragma once

#include <functional>
#include <span>

#include "model/launch.h"
#include "ptx/link.h"

namespace smemlab::ptx {

/// The rows in which a kernel treats its flat buffers. It goes by what an index is multiplied with
/// on its way into an address: the `K` of `A[row * K + k]`.
class RowLengths {
 public:
  using Arguments = std::span<const std::vector<std::uint8_t>>;

  /// A number that is the same for all threads of a launch.
  struct Uniform {
    std::function<std::int64_t(const model::Launch&, Arguments)> value;
    bool has_argument = false;
    std::string parameter;  ///< the one that it is, if it is no more than that
  };
  struct Step {
    Uniform length;  ///< in bytes, once it is part of an address
    bool is_per_block = false;
  };
  /// A pointer among the arguments, or else a variable.
  struct Base {
    std::size_t parameter = 0;
    std::uint64_t offset = 0;
    std::string variable;

    auto operator<=>(const Base&) const = default;
  };

  /// The image must outlive it.
  RowLengths(const Image& image, model::Id kernel);

  /// Gives `row_length` and `row_parameter` to those of the launch's buffers that have rows.
  void add_to(model::Launch& launch, Arguments arguments) const;

 private:
  const model::Program& program_;
  std::map<Base, std::vector<Step>> steps_;
};

}  // namespace smemlab::ptx
