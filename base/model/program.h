#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// What the compiler's debug info says about a program's device code.
namespace smemlab::model {

/// An index into one of `Program`'s tables.
using Id = std::uint32_t;
inline constexpr Id no_id = 0xFFFFFFFF;

/// A line in one of the user's files. Code in a toolkit header has no location.
struct Location {
  Id file = no_id;
  std::uint32_t line = 0;  ///< from 1

  [[nodiscard]] bool known() const { return file != no_id; }
  auto operator<=>(const Location&) const = default;
};

struct SourceFile {
  std::string path;  ///< as the user named it
  std::string text;  ///< see `normalise_text`
};

struct Member {
  std::string name;
  Id type = no_id;
  std::uint32_t offset = 0;
  std::uint32_t bits = 0;  ///< of a bit-field; not stored
};

/// Typedefs and qualifiers are resolved. `float[4][8]` is an array of 4 arrays of 8 floats.
/// `element` and the members' types form no cycle, except through a pointer.
struct Type {
  enum class Kind : std::uint8_t {
    signed_integer,
    unsigned_integer,
    floating,
    boolean,
    character,
    pointer,
    array,
    structure,  ///< also classes, unions and CUDA's vector types; base classes are flattened
    opaque,
  };
  Kind kind = Kind::opaque;
  std::string name;  ///< as C++ writes it: "float", "int3*", "float[20][20]"
  std::uint32_t size = 0;
  Id element = no_id;       ///< of an array or a pointer; `no_id` for `void*`
  std::uint32_t count = 0;  ///< of an array; 0 where the declaration gives none
  std::vector<Member> members;
};

/// Of the two floating types of two bytes, the one that is the upper half of a `float`.
inline constexpr const char* bfloat16_name = "__nv_bfloat16";

/// One `__shared__` declaration, scalars included.
struct SharedArray {
  std::string name;
  Id type = no_id;
  Location declared;
  bool dynamic = false;    ///< `extern`: it starts where the launch's dynamic bytes start
  std::uint32_t size = 0;  ///< 0 if dynamic
  std::uint32_t alignment = 1;
};

/// A function's body, or a pair of braces, a `for` or an `if` inside it.
struct Scope {
  Id parent = no_id;     ///< `no_id` for a function's body, inlined or not
  std::string function;  ///< the name of the function that it is part of
};

/// A parameter, local or file-scope variable of the user's device code.
struct Variable {
  std::string name;
  Id type = no_id;
  Location declared;
  Id scope = no_id;  ///< `no_id` for `__device__`, `__constant__` and `__shared__` at file scope
};

/// An instruction that can appear in a trace, or a call that leads to one.
struct Site {
  Location location;  ///< for inlined toolkit code, the user's line that it was inlined into
  Id scope = no_id;   ///< the innermost scope of the user's code around it

  /// What becomes of the result of an access or a call. It is not stored.
  enum class Result : std::uint8_t { unused, used, ends_loop };
  Result result = Result::unused;
};

struct Parameter {
  std::string name;
  Id type = no_id;
};

/// What a kernel or its callees may do, so that checks can prepare for it. It is not stored.
struct KernelTraits {
  bool releases = false;  ///< with a fence, a release operation or a named barrier
  bool swaps = false;     ///< with `atomicCAS`
  /// Reach global addresses that the runtime doesn't know: the device's heap, or parameters.
  bool has_own_memory = false;
  bool asks_for_grid = false;     ///< with `this_grid()`, and so perhaps for `grid.sync()`
  bool asks_active_mask = false;  ///< in the user's own code
  bool has_effects = false;       ///< beyond memory: it prints, allocates or reads a clock
  bool reads_clock = false;

  /// Eight bytes of a parameter.
  struct Pointer {
    std::uint32_t parameter = 0;
    std::uint32_t offset = 0;
    auto operator<=>(const Pointer&) const = default;
  };
  /// It writes global memory only through these, and through the names of variables. Nothing if
  /// that can't be told.
  std::optional<std::vector<Pointer>> writes_through;
};

struct Kernel {
  std::string name;    ///< "flip<float>"
  std::string symbol;  ///< in the linked PTX
  Location declared;
  std::vector<Parameter> parameters;
  std::vector<Id> arrays;  ///< those that it or its callees name, in order of declaration
  KernelTraits traits;
};

/// The innermost four calls from the user's code that led to an instruction, 15 bits each with the
/// innermost lowest. A field holds an index into `Program::calls` plus one, or zero.
using CallPath = std::uint64_t;
inline constexpr unsigned call_bits = 15;
inline constexpr CallPath call_path_mask = (CallPath{1} << (4 * call_bits)) - 1;
inline constexpr Id max_calls = (1U << call_bits) - 1;

constexpr CallPath enter_call(CallPath path, Id call) {
  return ((path << call_bits) | (call + 1)) & call_path_mask;
}

struct Program {
  std::vector<SourceFile> files;
  std::vector<Type> types;
  std::vector<SharedArray> arrays;
  std::vector<Scope> scopes;
  std::vector<Variable> variables;
  std::vector<Site> sites;
  std::vector<Site> calls;
  std::vector<Kernel> kernels;

  /// The places in the user's code where a thread at `site` stands, innermost first.
  [[nodiscard]] std::vector<Site> stack(Id site, CallPath path) const;

  /// The innermost of them; unknown if there is none.
  [[nodiscard]] Location locate(Id site, CallPath path) const;
};

}  // namespace smemlab::model
