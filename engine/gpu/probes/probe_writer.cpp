#include "gpu/probes/probe_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace smemlab::gpu {

using ptx::Operand;

Argument argument32(Operand value) { return {{"b32", std::move(value)}}; }
Argument argument64(Operand value) { return {{"b64", std::move(value)}}; }

std::string bits_type(unsigned bytes) { return fmt::format("b{}", 8 * bytes); }

Operand ProbeWriter::call(std::string_view name, const std::vector<Argument>& arguments) {
  const ptx::Function& callee = *library_.function(name);
  Operand parameters{.kind = Operand::Kind::list};
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const std::string parameter = new_parameter(callee.parameters.at(index));
    parameters.parts.push_back(named(parameter));
    for (const ArgumentPart& part : arguments[index]) {
      add("st.param." + part.type, {memory_at(parameter, part.offset), part.value});
    }
  }
  if (callee.results.empty()) {
    add("call", {named(callee.name), parameters});
    return {};
  }
  const std::string& type = callee.results.front().type;
  const std::string result = new_parameter(callee.results.front());
  add("call",
      {{.kind = Operand::Kind::list, .parts = {named(result)}}, named(callee.name), parameters});
  return compute(type, "ld.param." + type, {memory_at(result)});
}

}  // namespace smemlab::gpu
