// Copying and filling whole structures and arrays, in accesses as wide as their alignment allows.
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <functional>

#include "clang/lowering/arithmetic.h"
#include "clang/lowering/instructions.h"

namespace smemlab::clang {
namespace {

/// More accesses than these make a loop.
constexpr std::uint64_t most_unrolled = 32;

/// What one access moves: a scalar, or a vector of them.
struct Piece {
  const ir::Type* element = nullptr;
  std::uint64_t count = 1;

  Piece(std::uint64_t bytes, bool has_wide_members)
      : element(bytes == 1                        ? &byte_type
                : bytes == 2                      ? &short_type
                : bytes == 4 || !has_wide_members ? &word_type
                                                  : &long_type),
        count(bytes / element->size) {}

  [[nodiscard]] std::uint64_t size() const { return count * element->size; }
  /// ".v4.u32"
  [[nodiscard]] std::string suffix() const {
    return fmt::format("{}.{}", count == 1 ? "" : fmt::format(".v{}", count),
                       memory_type(*element));
  }
  [[nodiscard]] std::string operand(const std::function<std::string()>& next) const {
    std::vector<std::string> registers(count);
    std::ranges::generate(registers, next);
    return count == 1 ? registers[0] : fmt::format("{{{}}}", fmt::join(registers, ", "));
  }
};

std::uint64_t widest_access(const ir::Value& size, std::uint64_t alignment) {
  if (size.kind != ir::Value::Kind::number) return 1;
  return std::uint64_t{1} << std::countr_zero(static_cast<std::uint64_t>(size.bits) | alignment |
                                              16);
}

bool has_wide_members(const ir::Type* type) { return type != nullptr && type->alignment >= 8; }

bool is_short(const ir::Value& size, const Piece& piece) {
  return size.kind == ir::Value::Kind::number &&
         static_cast<std::uint64_t>(size.bits) <= most_unrolled * piece.size();
}

/// Adds a loop over the pieces. `body` gets a function that moves an address on to the one in hand.
template <typename Body>
void add_loop(Frame& frame, const ir::Value& size, const Piece& piece, const Body& body) {
  Code& code = frame.code;
  const std::string end = resized(code, frame.scalar(size), *size.type, long_type);
  const std::string offset = code.compute(long_type, "mov.u64", {"0"});
  const std::string head = code.new_label();
  const std::string done = code.new_label();
  code.place(head);
  code.add("@{} bra {}", code.compute(flag_type, "setp.ge.u64", {offset, end}), done);
  body([&](const Held& start) {
    // The offset comes first, so that the sum is not taken for a subscript.
    return Held{code.compute(long_type, "add.s64", {offset, start.base}), start.offset};
  });
  code.add("add.s64 {0}, {0}, {1}", offset, piece.size());
  code.add("bra.uni {}", head);
  code.place(done);
}

/// A local variable's first value is no load: nvcc stores it as numbers.
void store_image(Frame& frame, const ir::Value& constant, const Held& to, std::uint64_t size,
                 std::uint64_t width) {
  const Image image = image_of(constant, frame.code.line());
  for (std::uint64_t at = 0; at < size;) {
    const auto address = image.addresses.find(at);
    const ir::Type& type =
        address != image.addresses.end() ? long_type : *Piece(width, true).element;
    const auto number = static_cast<std::int64_t>(image.number_at(at, type.size));
    store_leaves(frame, type,
                 address != image.addresses.end() ? frame.leaves(*address->second)
                                                  : std::vector<Held>{{literal(type, number)}},
                 to.plus(at));
    at += type.size;
  }
}

std::string_view manner_of(const ir::Instruction& call) {
  return call.operands.at(4).bits != 0 ? ".volatile" : "";
}

}  // namespace

void add_copy(Frame& frame, const ir::Instruction& call) {
  const ir::Value& target = call.operands.at(1);
  const ir::Value& source = call.operands.at(2);
  const ir::Value& size = call.operands.at(3);
  const auto bytes = static_cast<std::uint64_t>(size.bits);
  const Held to = frame.address(target);
  const ir::Global* global =
      source.kind == ir::Value::Kind::global ? frame.unit.module.global(source.name) : nullptr;
  if (global != nullptr && global->is_private && global->initial && source.bits == 0 &&
      size.kind == ir::Value::Kind::number) {
    store_image(frame, *global->initial, to, bytes,
                widest_access(size, std::min(target.alignment, global->type->alignment)));
    return;
  }
  const Held from = frame.address(source);
  const CastTypes& casts = frame.unit.cast_types;
  const Piece piece(
      widest_access(size, std::min(casts.alignment_of(to.pointee, bytes, target.alignment),
                                   casts.alignment_of(from.pointee, bytes, source.alignment))),
      has_wide_members(to.pointee) || has_wide_members(from.pointee));
  Code& code = frame.code;
  const auto load = [&](const Held& address) {
    std::string value = piece.operand([&] { return code.new_register(*piece.element); });
    code.add("ld{}{} {}, {}", manner_of(call), piece.suffix(), value, address.in_brackets());
    return value;
  };
  const auto store = [&](const Held& address, const std::string& value) {
    code.add("st{}{} {}, {}", manner_of(call), piece.suffix(), address.in_brackets(), value);
  };
  if (!is_short(size, piece)) {
    add_loop(frame, size, piece, [&](const auto& moved) {
      const std::string value = load(moved(from));
      store(moved(to), value);
    });
    return;
  }
  std::vector<std::string> values;
  for (std::uint64_t at = 0; at < bytes; at += piece.size()) values.push_back(load(from.plus(at)));
  for (std::size_t index = 0; index < values.size(); ++index)
    store(to.plus(index * piece.size()), values[index]);
}

void add_fill(Frame& frame, const ir::Instruction& call) {
  const ir::Value& target = call.operands.at(1);
  const ir::Value& byte = call.operands.at(2);
  const ir::Value& size = call.operands.at(3);
  const Held to = frame.address(target);
  const bool is_known = byte.kind == ir::Value::Kind::number;
  const Piece piece(is_known ? widest_access(size, target.alignment) : 1, false);
  const std::int64_t repeated = (byte.bits & 0xFF) * (0x0101'0101 >> (32 - piece.element->bits));
  const std::string element =
      frame.in_register(is_known ? std::to_string(repeated) : frame.scalar(byte), *piece.element);
  const auto store = [&](const Held& address) {
    frame.code.add("st{}{} {}, {}", manner_of(call), piece.suffix(), address.in_brackets(),
                   piece.operand([&]() -> const std::string& { return element; }));
  };
  if (!is_short(size, piece)) {
    add_loop(frame, size, piece, [&](const auto& moved) { store(moved(to)); });
    return;
  }
  for (std::uint64_t at = 0; at < static_cast<std::uint64_t>(size.bits); at += piece.size())
    store(to.plus(at));
}

}  // namespace smemlab::clang
