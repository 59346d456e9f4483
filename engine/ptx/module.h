#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/activity.h"
#include "model/program.h"

/// PTX as data (PTX ISA, "Syntax"). Names are kept as written, except that those declared in nested
/// braces are made unique and declared by the function, so that a body is one flat list.
namespace smemlab::ptx {

struct Operand {
  enum class Kind : std::uint8_t {
    name,     ///< `name` + `value`: a register ("%r1", "%tid.x"), variable, function, label or "_"
    integer,  ///< `value`
    f32,      ///< the bits in `value`
    f64,      ///< the bits in `value`; decimal literals too
    address,  ///< [`name` + `value`]; `name` is empty for an absolute address
    vector,   ///< {`parts`}; also the bracketed operands of texture instructions
    list,     ///< (`parts`), in a call
    pair,     ///< `parts[0]`|`parts[1]`
  };
  Kind kind = Kind::name;
  std::string name;
  std::int64_t value = 0;
  bool negated = false;  ///< !`name`
  std::vector<Operand> parts;

  bool operator==(const Operand&) const = default;
};

/// What a `.loc` directive gives.
struct Position {
  std::uint32_t file = 0;  ///< a key of `Module::files`, which `link` does not keep; or 0
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  auto operator<=>(const Position&) const = default;
};

/// Where up to eight bytes of a source variable are while an instruction executes.
struct VariablePiece {
  model::Id variable = model::no_id;
  std::uint8_t offset = 0;  ///< within the variable; see `model::Sample`
  std::uint8_t size = 0;
  bool is_pointer = false;
  std::string storage;                          ///< a register, or a `.local` or `.param` variable
  std::optional<std::uint32_t> storage_offset;  ///< within that variable; none for a register
};

/// An event that the engines record where only the source shows a fault. PTX's `pmevent` carries
/// it, since that does nothing else.
struct Mark {
  model::EventKind kind = model::EventKind::bypass;
  // Of `bad_subscript`.
  model::Id array = model::no_id;   ///< or the variable, outside shared memory
  std::vector<Operand> subscripts;  ///< four: registers of 32 or 64 bits, or constants
};

struct Instruction {
  std::string guard;  ///< the predicate after "@", or empty
  bool guard_negated = false;
  std::string opcode;                  ///< "ld"
  std::vector<std::string> modifiers;  ///< {"volatile", "shared", "v2", "f32"}
  std::vector<Operand> operands;
  Position position;                 ///< from the `.loc` in force
  std::vector<Position> inlined_at;  ///< innermost first; only optimised builds say

  // Set by `link`.
  model::Id site = model::no_id;    ///< of every instruction; neighbours on a line may share one
  model::Id call = model::no_id;    ///< of a call in the user's code: see `model::enter_call`
  model::Id origin = model::no_id;  ///< of a `cvta.shared` of an array's address: that array
  model::Semantics semantics;  ///< of an access, a fence or a barrier, which has a site of its own
  /// The user's variables in scope, at the user's calls, barriers and accesses that may be shared.
  std::vector<VariablePiece> variables;
  std::optional<Mark> mark;  ///< of a `pmevent` that `link` has added
  bool is_silent = false;    ///< a shuffle that `lower` has added, and that is no event of its own
  std::string_view misalignment;  ///< of a `trap` that `lower` has added: what the thread did
  std::shared_ptr<const Instruction> stands_for;  ///< of all that `lower` has added in its place
  bool stays_rolled = false;  ///< it starts a loop that `ptxas` is told not to unroll

  [[nodiscard]] bool has(std::string_view modifier) const;
};

enum class Space : std::uint8_t { reg, param, local, shared, global, constant };

/// An address inside an initializer.
struct Relocation {
  std::uint64_t offset = 0;  ///< of the eight bytes to fill
  std::string symbol;
  std::int64_t addend = 0;
  bool generic = false;

  bool operator==(const Relocation&) const = default;
};

struct Variable {
  Space space = Space::reg;
  std::string name;
  std::string type;                    ///< "b8", "f32", "pred"
  std::uint32_t alignment = 1;         ///< as declared, else the type's size
  std::optional<std::uint64_t> count;  ///< of an array; 0 for `[]`
  std::optional<std::uint32_t> range;  ///< `%r<range>` declares `%r0` to `%r(range - 1)`
  std::string linkage;                 ///< "visible", "extern", "weak", "common" or empty
  bool managed = false;
  std::vector<std::uint8_t> initial;  ///< the first bytes; the rest are zero
  std::vector<Relocation> relocations;
  model::Id array = model::no_id;  ///< of a shared variable; set by `link`

  [[nodiscard]] std::uint64_t size() const;
  bool operator==(const Variable&) const = default;
};

/// A `.callprototype`, for calls through a pointer.
struct Prototype {
  std::string name;
  std::vector<Variable> results;
  std::vector<Variable> parameters;
};

/// Where a debug build keeps one of the user's local variables, at some time.
struct Home {
  model::Id variable = model::no_id;
  std::string storage;                  ///< a register, or a `.local` variable
  std::optional<std::uint32_t> offset;  ///< within that variable; none for a register

  bool operator==(const Home&) const = default;
};

struct Function {
  std::string name;
  std::string linkage;
  bool is_kernel = false;
  bool defined = false;  ///< not `vprintf`, `__assertfail`, `malloc` or an unresolved function
  std::vector<Variable> results;
  std::vector<Variable> parameters;
  std::map<std::string, std::vector<std::uint32_t>> directives;  ///< "maxntid" -> {256, 1, 1}
  std::vector<Variable> variables;  ///< registers, `.local`, `.param` of calls, demoted `.shared`
  std::vector<Prototype> prototypes;
  std::vector<Instruction> body;
  std::map<std::string, std::size_t> labels;  ///< the instruction that follows; may be the end
  std::map<std::string, std::vector<std::string>> branch_targets;  ///< for `brx.idx`

  // Set by `link`, in a debug build.
  bool is_users = false;  ///< written in one of the user's files
  std::vector<Home> homes;
};

/// A `.section` of debug info. Labels in it are kept by name.
struct Section {
  struct Reference {
    std::size_t offset = 0;
    std::uint8_t size = 0;
    std::string label;
    std::int64_t addend = 0;
    std::string base;  ///< a label to subtract, or empty
  };
  std::vector<std::uint8_t> bytes;
  std::vector<Reference> references;
  std::map<std::string, std::size_t> labels;
};

inline constexpr std::string_view entries_marker = "\n// debug entries ";

struct Module {
  std::string version;  ///< "9.0"
  std::string target;   ///< "sm_75"
  std::vector<Variable> variables;
  std::vector<Function> functions;  ///< one for each name
  std::map<std::uint32_t, std::string> files;
  std::map<std::string, Section> sections;
  std::string entries;  ///< the rest of the text after `entries_marker`: see `entries_comment`

  /// Null if there is none.
  [[nodiscard]] const Function* function(std::string_view name) const;
};

/// Compares two versions or two targets: "10.0" is newer than "9.0", and "sm_100" than "sm_75".
bool is_newer(std::string_view level, std::string_view other);

/// Whether a variable is an `extern __shared__` array, whose size the launch gives.
inline bool is_dynamic(const Variable& variable) {
  return variable.space == Space::shared && variable.count == 0U;
}

/// "shared"
std::string_view space_name(Space space);

/// Calls `visit` with every name in an operand or an instruction, which may be `const` or not.
template <class Part, class Visit>
void for_each_name(Part& part, const Visit& visit) {
  if constexpr (requires { part.guard; }) {
    if (!part.guard.empty()) visit(part.guard);
    for (auto& operand : part.operands) for_each_name(operand, visit);
  } else {
    if (!part.name.empty()) visit(part.name);
    for (auto& inner : part.parts) for_each_name(inner, visit);
  }
}

/// The size in bytes of a type modifier such as "f32"; 0 if it is no type.
unsigned type_size(std::string_view type);

/// Throws an `Error` with the PTX line. Any opcode is accepted: engines refuse what they execute.
Module parse(std::string_view text);

/// PTX that `ptxas` accepts, without debug info.
std::string print(const Module& module);
std::string print(const Operand& operand);
std::string print(const Instruction& instruction);

}  // namespace smemlab::ptx
