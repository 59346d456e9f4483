#include "model/buffer_state.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/values.h"

namespace smemlab::model {
namespace {

/// What a pointer points to, or else the variable's own type.
Id pointed_type(const Program& program, const Buffer& buffer) {
  if (buffer.type == no_id) return no_id;
  const Type& type = program.types[buffer.type];
  return type.kind == Type::Kind::pointer ? type.element : buffer.type;
}

}  // namespace

Id element_type(const Program& program, const Buffer& buffer) {
  return element_type(program, pointed_type(program, buffer));
}

std::string name_in_buffer(const Program& program, const Buffer& buffer, std::int64_t offset,
                           unsigned width) {
  const Id type = element_type(program, buffer);
  const std::int64_t stride = type == no_id ? 0 : program.types[type].size;
  if (buffer.row_length == 0 || stride == 0)
    return element_name(program, buffer.name, buffer.type, offset, width);
  const auto floor_of = [](std::int64_t a, std::int64_t b) {
    return (a / b) - (a % b < 0 ? 1 : 0);
  };
  const auto length = static_cast<std::int64_t>(buffer.row_length);
  const std::int64_t index = floor_of(offset, stride);
  const std::int64_t row = floor_of(index, length);
  return element_name(program, fmt::format("{}[{}][{}]", buffer.name, row, index - (row * length)),
                      type, offset - (index * stride), width);
}

std::optional<BufferState> BufferState::of(const Program& program, const Buffer& buffer,
                                           std::vector<std::uint8_t> bytes) {
  BufferState state{
      .buffer = buffer,
      .values = {NumberLayout::of(program, element_type(program, buffer)), std::move(bytes)}};
  if (state.values.layout.numbers.empty() || state.values.size() == 0) return std::nullopt;
  state.marks.resize(state.values.size());
  return state;
}

std::uint64_t BufferState::address_of(std::uint64_t index) const {
  return buffer.address + (index / values.layout.numbers.size() * values.layout.stride) +
         values.number(index).offset;
}

std::uint64_t BufferState::index_from(std::uint64_t address) const {
  if (address <= buffer.address) return 0;
  const auto& [stride, numbers] = values.layout;
  const std::uint64_t offset = address - buffer.address;
  const auto within =
      std::ranges::lower_bound(numbers, offset % stride, {}, &NumberLayout::Number::offset);
  return std::min(size(), (offset / stride * numbers.size()) + (within - numbers.begin()));
}

std::uint64_t BufferState::row_numbers(const Program& program) const {
  std::uint64_t length = buffer.row_length;
  // An array's outermost dimension counts its rows, as a pointer does.
  for (Id id = program.types[buffer.type].element;
       id != no_id && program.types[id].kind == Type::Kind::array; id = program.types[id].element)
    length = program.types[id].count;
  return length * values.layout.numbers.size();
}

Element BufferState::element(const Program& program, std::uint64_t index) const {
  const std::vector<Field> all =
      fields(program, element_type(program, buffer), NumberLayout::most_numbers);
  const Field& field = all[index % all.size()];
  const std::uint64_t address = address_of(index);
  return {name_in_buffer(program, buffer, static_cast<std::int64_t>(address - buffer.address),
                         field.size),
          Space::global, address, field.type, field.size};
}

}  // namespace smemlab::model
