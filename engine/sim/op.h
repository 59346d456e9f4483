#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "model/lanes.h"
#include "ptx/module.h"
#include "ptx/opcodes.h"

/// PTX as the simulator executes it: each function becomes a `Routine` of `Op`s over a `Frame`.
namespace smemlab::sim {

using model::warp_size;

/// How a register holds a warp's values: as a `LaneMask`, or as a row of 32- or 64-bit numbers.
enum class Width : std::uint8_t { none, predicate, word, wide };

/// PTX ISA, "Fundamental Types".
struct Type {
  enum class Kind : std::uint8_t { untyped, unsigned_int, signed_int, floating, halves, predicate };
  Kind kind = Kind::untyped;
  std::uint8_t bits = 64;
  bool is_brain = false;  ///< `bf16` or `bf16x2`: the upper half of a float

  [[nodiscard]] constexpr bool is_signed() const { return kind == Kind::signed_int; }
  [[nodiscard]] constexpr bool is_integer() const { return kind <= Kind::signed_int; }
  [[nodiscard]] constexpr bool is_float() const {
    return kind == Kind::floating || kind == Kind::halves;
  }
  [[nodiscard]] constexpr bool is_pair() const { return kind == Kind::halves; }
  /// One of a pair's two numbers.
  [[nodiscard]] constexpr Type half() const { return {Kind::floating, 16, is_brain}; }
  [[nodiscard]] constexpr unsigned bytes() const { return bits / 8U; }
  [[nodiscard]] constexpr Width width() const {
    if (kind == Kind::predicate) return Width::predicate;
    return bits > 32 ? Width::wide : Width::word;
  }

  /// The low bits of `value`, extended to 64 as this type asks.
  [[nodiscard]] constexpr std::uint64_t extend(std::uint64_t value) const {
    const unsigned spare = 64U - bits;
    if (!is_signed()) return value << spare >> spare;
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(value << spare) >> spare);
  }
  bool operator==(const Type&) const = default;
};

inline constexpr Type pred{Type::Kind::predicate, 1};
inline constexpr Type b32{Type::Kind::untyped, 32};
inline constexpr Type b64{Type::Kind::untyped, 64};
inline constexpr Type s32{Type::Kind::signed_int, 32};
inline constexpr Type f16{Type::Kind::floating, 16};
inline constexpr Type f16x2{Type::Kind::halves, 32};
inline constexpr Type bf16{Type::Kind::floating, 16, true};
inline constexpr Type bf16x2{Type::Kind::halves, 32, true};
inline constexpr Type f32{Type::Kind::floating, 32};
inline constexpr Type f64{Type::Kind::floating, 64};

/// A register of a frame, seen as a type. Constants have registers too.
struct Slot {
  std::uint32_t offset = 0;
  Width width = Width::none;
  Type type;

  explicit operator bool() const { return width != Width::none; }
  [[nodiscard]] Slot as(Type other) const { return {offset, width, other}; }
};

enum class Rounding : std::uint8_t { nearest, zero, down, up };

/// An instruction's modifiers.
struct Mode {
  Type type;
  Type from;  ///< of a conversion
  Rounding rounding = Rounding::nearest;
  bool ftz = false;
  bool saturate = false;
  bool relu = false;
  std::uint8_t variant = 0;  ///< the instruction's own
};

/// One lane's operands, each extended as its type asks.
struct Lane {
  std::uint64_t a = 0;
  std::uint64_t b = 0;
  std::uint64_t c = 0;
  std::uint64_t d = 0;
  Mode mode;
};

struct Machine;
struct Op;
struct Routine;
struct Strand;

/// Executes an op for the running lanes. Returns their next op, or null if it has put them aside.
using Handler = const Op* (*)(Machine&, const Op*);
using Scalar = std::uint64_t (*)(const Lane&);

/// Gives a strand its results, once `members` have met and their values are in `Warp::offered`.
using Exchange = void (*)(Machine&, const Strand&, LaneMask members);

/// What a function does with the result of an instruction.
enum class Fate : std::uint8_t { ignored, returned, used };

/// Which of an op's slots its results come from: see `BadValues::run`.
enum class Flow : std::uint8_t {
  compute,  ///< the first, from all the others
  select,
  copy,
  extract,
  insert,
  load,
  store,
  atomic,
  branch,
  meet,
};

/// What other warps can notice of an op, which tells how they may run it together: see `abreast.h`.
enum class Effect : std::uint8_t {
  any,
  none,    ///< it sets registers of its warp, and goes on with the next op
  branch,  ///< taken where its predicate, if it has one, is `mode.variant`
  call,    ///< of one function of the program, or a return
  access,  ///< to memory; it goes on with the next op
};

struct Op {
  Handler run = nullptr;
  std::array<Slot, 6> slots;  ///< unless the handler says otherwise: the result, then the operands
  std::int64_t immediate = 0;
  Mode mode;
  Fate fate = Fate::used;  ///< of an atomic or a call
  Flow flow = Flow::compute;
  Effect effect = Effect::any;
  Scalar scalar = nullptr;
  Exchange exchange = nullptr;
  const ptx::Instruction* source = nullptr;
  std::uint32_t first_watch = 0;  ///< in `Routine::watches`
  std::uint32_t watch_count = 0;
};

/// Where a piece of a source variable can be sampled.
struct Watch {
  enum class Place : std::uint8_t { slot, local, kernel_parameter };
  const ptx::VariablePiece* piece = nullptr;
  std::uint32_t key = 0;  ///< the same for this piece of this variable in all of a kernel's code
  Place place = Place::slot;
  Slot slot;
  std::uint32_t offset = 0;  ///< in bytes, within the place
};

struct Call {
  std::vector<Slot> arguments;
  std::vector<Slot> results;
  const ptx::Function* function = nullptr;  ///< null for a call through a pointer
  Routine* routine = nullptr;               ///< once it has been called
};

struct Constant {
  Slot slot;
  std::uint64_t value = 0;
};

/// One of the user's variables on the stack.
struct UnsetVariable {
  model::Id variable = model::no_id;
  std::uint32_t offset = 0;  ///< in its frame
  std::uint32_t size = 0;
  std::vector<std::uint32_t> bits;  ///< that need a value, in each word that it reaches into
};

struct Routine {
  std::string_view name;
  /// Only loops branch backwards, and whatever follows a loop comes after all of it.
  std::vector<Op> ops;
  std::vector<Constant> constants;
  std::vector<Op> setup;  ///< computes further constants, once for each new frame
  std::vector<Slot> parameters;
  std::vector<Slot> results;
  std::vector<Call> calls;
  std::vector<Watch> watches;
  std::vector<UnsetVariable> unset_variables;
  std::vector<std::string> refusals;  ///< what the ops that can't be executed would need
  std::size_t number = 0;             ///< tells it from the other routines of a kernel
  std::uint32_t register_bytes = 0;
  std::uint32_t local_bytes = 0;
  std::uint32_t local_alignment = 16;
};

}  // namespace smemlab::sim
