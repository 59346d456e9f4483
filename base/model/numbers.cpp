#include "model/numbers.h"

#include <cstring>

#include "model/values.h"

namespace smemlab::model {

NumberLayout NumberLayout::of(const Program& program, Id element) {
  if (element == no_id) return {};
  NumberLayout layout{program.types[element].size};
  for (const Field& field : fields(program, element, most_numbers + 1)) {
    const Type& type = program.types[field.type];
    if (type.kind > Type::Kind::character || field.offset + type.size > layout.stride ||
        layout.numbers.size() == most_numbers)
      return {};
    layout.numbers.push_back({field.offset, type, field.path});
  }
  return layout;
}

NumberLayout NumberLayout::of_doubles() {
  return {sizeof(double), {{0, {Type::Kind::floating, "double", sizeof(double)}}}};
}

long double Numbers::operator[](std::uint64_t index) const {
  const auto& [offset, type, path] = number(index);
  const std::uint8_t* first = &bytes[(index / layout.numbers.size() * layout.stride) + offset];
  if (type.kind == Type::Kind::floating && type.size == sizeof(float)) {  // by far the most usual
    float value = 0;
    std::memcpy(&value, first, sizeof value);
    return value;
  }
  if (type.kind == Type::Kind::floating || type.size != sizeof(std::uint64_t))
    return to_number(type, {first, type.size});
  std::uint64_t bits = 0;
  std::memcpy(&bits, first, sizeof bits);
  return type.kind == Type::Kind::signed_integer
             ? static_cast<long double>(static_cast<std::int64_t>(bits))
             : static_cast<long double>(bits);
}

}  // namespace smemlab::model
