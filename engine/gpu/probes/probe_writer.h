#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ptx/passes/body_writer.h"

namespace smemlab::gpu {

using ptx::Guard;
using ptx::memory_at;
using ptx::named;
using ptx::number;

/// Something to store into a parameter of a call: `st.param.TYPE [parameter + offset], value`.
struct ArgumentPart {
  std::string type;  ///< "b64", "v4.f32"
  ptx::Operand value;
  unsigned offset = 0;
};
using Argument = std::vector<ArgumentPart>;

Argument argument32(ptx::Operand value);
Argument argument64(ptx::Operand value);

/// The untyped PTX type of so many bytes: "b32".
std::string bits_type(unsigned bytes);

/// Writes a function's body, with calls of the probes' library.
class ProbeWriter : public ptx::BodyWriter {
 public:
  /// `function` is to become `original` with probes. `library` holds what `call` may name.
  ProbeWriter(ptx::Function& function, const ptx::Function& original, const ptx::Module& library)
      : BodyWriter(function, original, "smemlab"), library_(library) {}

  /// Calls a function of the library. Returns a new register with its result, if it has one.
  ptx::Operand call(std::string_view name, const std::vector<Argument>& arguments);

 private:
  const ptx::Module& library_;
};

}  // namespace smemlab::gpu
