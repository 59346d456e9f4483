#include "formula/names.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/buffer_state.h"
#include "model/values.h"

namespace smemlab::formula {

std::string Names::buffer_name(const Term& element) const {
  const model::Buffer& own = buffer_of(element);
  for (auto later = launches.upper_bound(element.operands[2]); later != launches.end(); ++later) {
    for (const model::Buffer& other : later->second.buffers) {
      if (other.name == own.name && (other.address != own.address ||
                                     changed.contains({element.operands[2], element.operands[0]})))
        return fmt::format("{}@{}", own.name, element.operands[2] + 1);
    }
  }
  return own.name;
}

std::string Names::of(const Term& term) const {
  const auto [first, second, third] = term.operands;
  if (term.op == Operator::element) {
    const model::Buffer& buffer = buffer_of(term);
    return buffer_name(term) +
           name_in_buffer(program, buffer, offset_of(term), term.size).substr(buffer.name.size());
  }
  if (term.op == Operator::argument) {
    const model::Parameter& parameter = program.kernels[third].parameters[first];
    return element_name(program, parameter.name, parameter.type, second, term.size);
  }
  if (term.op == Operator::unset)
    return first == model::no_id ? "unset" : program.variables[first].name;
  if (second == model::no_id)
    return fmt::format("shared_byte[{}]", static_cast<std::int32_t>(third));
  const model::SharedArray& array = program.arrays[second];
  return element_name(program, array.name, array.type, static_cast<std::int32_t>(third), term.size);
}

std::string Names::value_of(const Term& term) const {
  model::Id type = model::no_id;
  std::uint32_t offset = 0;
  if (term.op == Operator::element) {
    type = element_type(program, buffer_of(term));
    offset = term.operands[1];
  } else if (term.op == Operator::unset && term.operands[0] != model::no_id) {
    type = element_type(program, program.variables[term.operands[0]].type);
  } else if ((term.op == Operator::stored || term.op == Operator::unwritten) &&
             term.operands[1] != model::no_id) {
    type = element_type(program, program.arrays[term.operands[1]].type);
    offset = term.operands[2];
  }
  if (type == model::no_id || program.types[type].size == 0) return term.text(term.kind);
  for (const model::Field& field : fields(program, type)) {
    if (field.offset == offset % program.types[type].size && field.size == term.size)
      return format_value(program, field.type,
                          {reinterpret_cast<const std::uint8_t*>(&term.bits), term.size});
  }
  return term.text(term.kind);
}

}  // namespace smemlab::formula
