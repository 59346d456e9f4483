#include "model/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "model/half.h"
#include "support/text.h"

namespace smemlab::model {
namespace {

using Kind = Type::Kind;

std::uint32_t size_of(const Program& program, Id type) {
  return type == no_id ? 0 : program.types[type].size;
}

const Member* member_at(const Program& program, const Type& type, std::uint64_t offset) {
  const auto found = std::ranges::find_if(type.members, [&](const Member& member) {
    return offset >= member.offset && offset - member.offset < size_of(program, member.type);
  });
  return found == type.members.end() ? nullptr : &*found;
}

/// An anonymous union adds nothing to a path.
std::string dotted(const Member& member) { return member.name.empty() ? "" : "." + member.name; }

struct FieldWalk {
  const Program& program;
  std::size_t limit;
  std::size_t steps_left;  ///< bounds a walk over types that hold no field
  std::vector<Field> found;

  [[nodiscard]] bool done() const { return found.size() >= limit || steps_left == 0; }

  void visit(Id id, const std::string& path, std::uint32_t offset) {
    if (done()) return;
    --steps_left;
    if (size_of(program, id) == 0) return;
    const Type& type = program.types[id];
    if (type.kind == Kind::array) {
      for (std::uint32_t index = 0; index < type.count && !done(); ++index) {
        visit(type.element, fmt::format("{}[{}]", path, index),
              offset + (index * size_of(program, type.element)));
      }
    } else if (type.kind == Kind::structure) {
      for (const Member& member : type.members) {
        visit(member.type, path + dotted(member), offset + member.offset);
      }
    } else {
      found.push_back({path, id, offset, type.size});
    }
  }
};

std::uint64_t unsigned_bits(std::span<const std::uint8_t> bytes) {
  std::uint64_t bits = 0;
  std::ranges::copy(bytes.first(std::min(bytes.size(), sizeof bits)),
                    reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

std::int64_t signed_bits(std::span<const std::uint8_t> bytes) {
  if (bytes.empty()) return 0;
  const std::size_t spare = 64 - (8 * std::min<std::size_t>(bytes.size(), 8));
  return static_cast<std::int64_t>(unsigned_bits(bytes) << spare) >> spare;
}

std::span<const std::uint8_t> part(std::span<const std::uint8_t> bytes, std::size_t offset,
                                   std::size_t size) {
  offset = std::min(offset, bytes.size());
  return bytes.subspan(offset, std::min(size, bytes.size() - offset));
}

std::string format_field(const Type& type, std::span<const std::uint8_t> bytes, int digits) {
  if (bytes.size() < type.size) return "?";
  const std::uint64_t bits = unsigned_bits(bytes);
  switch (type.kind) {
    case Kind::floating:
      if (digits != every_digit) return fmt::format("{:.{}g}", to_number(type, bytes), digits);
      if (type.size == sizeof(double)) return fmt::to_string(to_number(type, bytes));
      if (type.size == sizeof(float))
        return fmt::to_string(static_cast<float>(to_number(type, bytes)));
      return fmt::format("{:.5g}", to_number(type, bytes));
    case Kind::boolean:
      return bits > 1 ? fmt::to_string(bits) : fmt::to_string(bits == 1);
    case Kind::character:
      if (bits >= ' ' && bits <= '~') return fmt::format("'{}'", static_cast<char>(bits));
      [[fallthrough]];
    case Kind::signed_integer:
      return fmt::to_string(signed_bits(bytes));
    case Kind::unsigned_integer:
      return fmt::to_string(bits);
    default:
      return fmt::format("{:#x}", bits);
  }
}

std::string shape_name(Dim3 shape) {
  if (shape.z != 1) return fmt::format("dim3({}, {}, {})", shape.x, shape.y, shape.z);
  return shape.y != 1 ? fmt::format("dim3({}, {})", shape.x, shape.y) : fmt::to_string(shape.x);
}

}  // namespace

std::vector<Field> fields(const Program& program, Id type, std::size_t limit) {
  constexpr std::size_t steps_per_field = 64;
  FieldWalk walk{program, limit, std::min<std::size_t>(limit, 1U << 20) * steps_per_field, {}};
  walk.visit(type, "", 0);
  std::ranges::stable_sort(walk.found, {}, &Field::offset);
  return std::move(walk.found);
}

Id element_type(const Program& program, Id type) {
  while (type != no_id && program.types[type].kind == Kind::array) {
    type = program.types[type].element;
  }
  return type;
}

bool is_padding(const Program& program, Id type, std::uint64_t offset) {
  type = element_type(program, type);
  if (size_of(program, type) == 0 || program.types[type].kind != Kind::structure) return false;
  offset %= size_of(program, type);
  // In a union, one member's padding may be another's value.
  return std::ranges::all_of(program.types[type].members, [&](const Member& member) {
    return offset < member.offset || offset - member.offset >= size_of(program, member.type) ||
           is_padding(program, member.type, offset - member.offset);
  });
}

std::string element_name(const Program& program, const std::string& name, Id type,
                         std::int64_t offset, unsigned width) {
  std::string path = name;
  for (bool outermost = true; type != no_id; outermost = false) {
    const Type& current = program.types[type];
    const bool indexed =
        current.kind == Kind::array || (outermost && current.kind == Kind::pointer);
    if (indexed) {
      const std::int64_t stride = std::max(size_of(program, current.element), 1U);
      const std::int64_t index = (offset / stride) - (offset % stride < 0 ? 1 : 0);
      path += fmt::format("[{}]", index);
      offset -= index * stride;
      type = current.element;
      continue;
    }
    const Member* member = offset < 0 ? nullptr : member_at(program, current, offset);
    if (member == nullptr || (offset == 0 && width >= current.size)) break;
    path += dotted(*member);
    offset -= member->offset;
    type = member->type;
  }
  return path;
}

double to_number(const Type& type, std::span<const std::uint8_t> bytes) {
  bytes = part(bytes, 0, type.size);
  const std::uint64_t bits = unsigned_bits(bytes);
  if (type.kind == Kind::floating) {
    if (type.name == bfloat16_name)
      return std::bit_cast<float>(static_cast<std::uint32_t>(bits << 16));
    if (bytes.size() == 2) return half_value(bits);
    return bytes.size() == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                             : std::bit_cast<double>(bits);
  }
  const bool has_sign = type.kind == Kind::signed_integer || type.kind == Kind::character;
  return has_sign ? static_cast<double>(signed_bits(bytes)) : static_cast<double>(bits);
}

std::string format_value(const Program& program, Id type, std::span<const std::uint8_t> bytes,
                         int digits) {
  if (type == no_id) return fmt::format("{:#x}", unsigned_bits(bytes));
  constexpr std::size_t most = 16;
  const std::vector<Field> shown = fields(program, type, most + 1);
  std::string text;
  for (const Field& field : shown) {
    if (!text.empty()) text += ", ";
    text += &field - shown.data() == most
                ? "..."
                : format_field(program.types[field.type], part(bytes, field.offset, field.size),
                               digits);
  }
  return shown.size() == 1 ? text : "{" + text + "}";
}

std::string index_name(Dim3 shape, std::uint64_t index) {
  const Dim3 at = shape.at(index);
  if (shape.z != 1) return fmt::format("({}, {}, {})", at.x, at.y, at.z);
  return shape.y != 1 ? fmt::format("({}, {})", at.x, at.y) : fmt::to_string(index);
}

std::string launch_line(const Program& program, const Launch& launch) {
  return fmt::format("{}<<<{}, {}{}>>>", program.kernels[launch.kernel].name,
                     shape_name(launch.grid), shape_name(launch.block),
                     launch.dynamic_bytes == 0 ? "" : fmt::format(", {}", launch.dynamic_bytes));
}

}  // namespace smemlab::model
