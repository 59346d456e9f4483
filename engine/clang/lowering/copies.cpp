// Copying and filling whole structures and arrays. The checks see how wide each access is, so the
// widths are those of nvcc's debug build after `ptx::fuse_vectors`: in shared memory the type's
// alignment, and elsewhere often less.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "clang/lowering/arithmetic.h"
#include "clang/lowering/instructions.h"

namespace smemlab::clang {
namespace {

/// More accesses than these make a loop.
constexpr std::uint64_t most_unrolled = 32;

const ir::Type& integer_of(std::uint64_t bytes) {
  return bytes == 1 ? byte_type : bytes == 2 ? short_type : bytes == 4 ? word_type : long_type;
}

/// Aligned bytes that are moved together, as one or more registers.
struct Piece {
  std::uint64_t size = 1;
  const ir::Type& element = integer_of(std::min<std::uint64_t>(size, 4));

  [[nodiscard]] std::uint64_t count() const { return size / element.size; }
};

/// `opcode` is "ld" or "st", perhaps with ".volatile".
void add_access(Code& code, const std::string& opcode, const ir::Type& element,
                std::span<const std::string> registers, const Held& address) {
  const bool is_vector = registers.size() > 1;
  std::array operands{is_vector ? fmt::format("{{{}}}", fmt::join(registers, ", ")) : registers[0],
                      address.in_brackets()};
  if (opcode.starts_with("st")) std::swap(operands[0], operands[1]);
  code.add("{}{}.{} {}", opcode, is_vector ? fmt::format(".v{}", registers.size()) : "",
           memory_type(element), fmt::join(operands, ", "));
}

/// One side of a copy.
struct Side {
  Held address;
  bool may_be_shared = false;
  std::string opcode;

  void access(Code& code, const Piece& piece, std::span<const std::string> registers,
              const Held& at) const {
    const std::size_t together = may_be_shared || piece.size == 16 ? registers.size() : 1;
    for (std::size_t first = 0; first < registers.size(); first += together) {
      add_access(code, opcode, piece.element, registers.subspan(first, together),
                 at.plus(first * piece.element.size));
    }
  }
};

std::uint64_t widest_access(const ir::Value& size, std::uint64_t alignment) {
  if (size.kind != ir::Value::Kind::number) return 1;
  return std::uint64_t{1} << std::countr_zero(static_cast<std::uint64_t>(size.bits) | alignment |
                                              16);
}

bool is_made_of(const ir::Type* type, std::uint64_t size) {
  if (type == nullptr) return false;
  if (!type->is_aggregate()) return type->size == size;
  return std::ranges::all_of(type->parts,
                             [&](const ir::Type* part) { return is_made_of(part, size); });
}

bool is_short(const ir::Value& size, const Piece& piece) {
  return size.kind == ir::Value::Kind::number &&
         static_cast<std::uint64_t>(size.bits) <= most_unrolled * piece.size;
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
  code.add("add.s64 {0}, {0}, {1}", offset, piece.size);
  code.add("bra.uni {}", head);
  code.place(done);
}

/// A local variable's first value is no load: nvcc stores it as numbers.
void store_image(Frame& frame, const ir::Value& constant, const Held& to, std::uint64_t size,
                 std::uint64_t width) {
  const Image image = image_of(constant, frame.code.line());
  for (std::uint64_t at = 0; at < size;) {
    const auto address = image.addresses.find(at);
    const ir::Type& type = address != image.addresses.end()
                               ? long_type
                               : integer_of(std::min<std::uint64_t>(width, 8));
    const auto number = static_cast<std::int64_t>(image.number_at(at, type.size));
    store_leaves(frame, type,
                 address != image.addresses.end() ? frame.leaves(*address->second)
                                                  : std::vector<Held>{{literal(type, number)}},
                 to.plus(at));
    at += type.size;
  }
}

Side side_of(Frame& frame, const ir::Instruction& call, std::size_t operand, const char* opcode) {
  const ir::Value& pointer = call.operands.at(operand);
  return {frame.address(pointer), frame.shared_pointers.contains(pointer),
          fmt::format("{}{}", opcode, call.operands.at(4).bits != 0 ? ".volatile" : "")};
}

/// nvcc has no temporary for an argument, a result or a list in braces, and moves its members one
/// by one. In shared memory they are joined again, unless they are literals.
bool goes_by_members(Frame& frame, const Side& temporary, const Side& other, std::uint64_t size) {
  constexpr std::uint64_t largest = 64;
  const Held& address = temporary.address;
  if (!address.is_on_stack() || address.pointee == nullptr || address.pointee->size != size ||
      size > largest)
    return false;
  const Slot& slot = frame.slots[address.variable_start];
  return !slot.is_declared && !other.address.is_on_stack() &&
         (!other.may_be_shared || (temporary.opcode == "ld" && !slot.is_computed));
}

void copy_pieces(Frame& frame, const Side& to, const Side& from, const ir::Value& size,
                 const Piece& piece) {
  const auto load = [&](const Held& address) {
    std::vector<std::string> registers(piece.count());
    for (std::string& name : registers) name = frame.code.new_register(piece.element);
    from.access(frame.code, piece, registers, address);
    return registers;
  };
  if (!is_short(size, piece)) {
    add_loop(frame, size, piece, [&](const auto& moved) {
      const std::vector<std::string> registers = load(moved(from.address));
      to.access(frame.code, piece, registers, moved(to.address));
    });
    return;
  }
  std::vector<std::vector<std::string>> values(static_cast<std::size_t>(size.bits / piece.size));
  for (std::size_t index = 0; index < values.size(); ++index)
    values[index] = load(from.address.plus(index * piece.size));
  // nvcc stores whole members from the last to the first, and a finding names the earliest access.
  const bool goes_back =
      piece.size >= 4 && piece.count() == 1 && is_made_of(to.address.pointee, piece.size);
  for (std::size_t step = 0; step < values.size(); ++step) {
    const std::size_t index = goes_back ? values.size() - 1 - step : step;
    to.access(frame.code, piece, values[index], to.address.plus(index * piece.size));
  }
}

}  // namespace

void add_copy(Frame& frame, const ir::Instruction& call) {
  const ir::Value& target = call.operands.at(1);
  const ir::Value& source = call.operands.at(2);
  const ir::Value& size = call.operands.at(3);
  const auto bytes = static_cast<std::uint64_t>(size.bits);
  const Side to = side_of(frame, call, 1, "st");
  const ir::Global* global =
      source.kind == ir::Value::Kind::global ? frame.unit.module.global(source.name) : nullptr;
  if (global != nullptr && global->is_private && global->initial && source.bits == 0 &&
      size.kind == ir::Value::Kind::number) {
    store_image(frame, *global->initial, to.address, bytes,
                widest_access(size, std::min(target.alignment, global->type->alignment)));
    return;
  }
  const Side from = side_of(frame, call, 2, "ld");
  if (to.address.is_on_stack()) frame.slots[to.address.variable_start].is_computed = true;
  if (goes_by_members(frame, from, to, bytes) || goes_by_members(frame, to, from, bytes)) {
    const ir::Type& type = *(to.address.is_on_stack() ? to : from).address.pointee;
    store_leaves(frame, type, load_leaves(frame, type, from.address, from.opcode.substr(2)),
                 to.address, to.opcode.substr(2));
    return;
  }
  const CastTypes& casts = frame.unit.cast_types;
  const std::uint64_t width = widest_access(
      size, std::min(casts.alignment_of(to.address.pointee, bytes, target.alignment),
                     casts.alignment_of(from.address.pointee, bytes, source.alignment)));
  const bool has_longs =
      width >= 8 && (is_made_of(to.address.pointee, 8) || is_made_of(from.address.pointee, 8));
  copy_pieces(frame, to, from, size, has_longs ? Piece{width, long_type} : Piece{width});
}

void add_fill(Frame& frame, const ir::Instruction& call) {
  const ir::Value& byte = call.operands.at(2);
  const ir::Value& size = call.operands.at(3);
  const Side to = side_of(frame, call, 1, "st");
  if (to.address.is_on_stack()) frame.slots[to.address.variable_start].is_computed = true;
  const bool is_known = byte.kind == ir::Value::Kind::number;
  const Piece piece{is_known ? widest_access(size, call.operands[1].alignment) : 1};
  const std::int64_t repeated = (byte.bits & 0xFF) * (0x0101'0101 >> (32 - piece.element.bits));
  const std::vector<std::string> registers(
      piece.count(),
      frame.in_register(is_known ? std::to_string(repeated) : frame.scalar(byte), piece.element));
  const auto store = [&](const Held& address) { to.access(frame.code, piece, registers, address); };
  if (!is_short(size, piece)) {
    add_loop(frame, size, piece, [&](const auto& moved) { store(moved(to.address)); });
    return;
  }
  for (std::uint64_t at = 0; at < static_cast<std::uint64_t>(size.bits); at += piece.size)
    store(to.address.plus(at));
}

}  // namespace smemlab::clang
