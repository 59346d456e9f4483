#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

/// LLVM IR as data (LLVM Language Reference), as far as Clang writes it without optimising. What it
/// has no form for is kept by name, so that it can be refused where it is used.
namespace smemlab::clang::ir {

struct Type {
  enum class Kind : std::uint8_t { none, integer, floating, pointer, array, structure, other };
  Kind kind = Kind::none;
  std::string name;   ///< "struct.float4"; of `other`, how it is written
  unsigned bits = 0;  ///< of a scalar
  std::uint64_t size = 0;
  std::uint64_t alignment = 1;
  std::vector<const Type*> parts;      ///< a structure's members, or an array's one element
  std::vector<std::uint64_t> offsets;  ///< of the members
  std::uint64_t count = 0;             ///< of an array

  [[nodiscard]] bool is_aggregate() const { return kind == Kind::array || kind == Kind::structure; }
  [[nodiscard]] bool is_flag() const { return kind == Kind::integer && bits == 1; }
};

struct Value {
  enum class Kind : std::uint8_t {
    local,       ///< `name`
    global,      ///< the address of `name`, plus `bits`
    number,      ///< `bits`: an integer with its sign extended, or a float's own
    zero,        ///< of any type; also what is undefined
    bytes,       ///< `name`
    aggregate,   ///< `parts`
    expression,  ///< the instruction `name` on `parts`
  };
  Kind kind = Kind::zero;
  const Type* type = nullptr;
  std::string name;
  std::int64_t bits = 0;
  std::vector<Value> parts;

  // Of an argument or a parameter.
  const Type* by_value = nullptr;  ///< it points to one of these, and a copy of that is passed
  std::uint64_t alignment = 1;     ///< of what it points to
};

struct Instruction {
  std::string opcode;
  std::string result;
  const Type* type = nullptr;     ///< of the result
  const Type* element = nullptr;  ///< of `alloca` and `getelementptr`
  /// In the order of the text. A call's first is its callee, unless it is assembly.
  std::vector<Value> operands;
  std::vector<std::string> labels;  ///< where it branches to, or where a `phi` comes from
  std::vector<std::uint64_t> path;  ///< of `extractvalue` and `insertvalue`
  std::string predicate;            ///< of a comparison
  std::optional<std::string> assembly;
  std::string constraints;
  std::uint64_t alignment = 1;
  bool is_volatile = false;
  std::string variable;  ///< of "#dbg_declare": a key of `Module::nodes`
  std::string location;  ///< another
};

struct Block {
  std::string label;
  std::vector<Instruction> instructions;
};

struct Function {
  std::string name;
  const Type* result = nullptr;
  std::vector<Value> parameters;
  bool is_kernel = false;
  bool is_variadic = false;
  std::string attributes;     ///< a key of `Module::attributes`
  std::string subprogram;     ///< a key of `Module::nodes`
  std::vector<Block> blocks;  ///< none if it is only declared
};

struct Global {
  static constexpr unsigned shared_space = 3;

  std::string name;
  const Type* type = nullptr;
  unsigned space = 0;
  std::uint64_t alignment = 1;
  std::optional<Value> initial;  ///< nothing if it is only declared
  bool is_private = false;       ///< a literal, or the first value of a local variable
  std::string section;
  std::string expression;  ///< of debug info: a key of `Module::nodes`
};

/// Metadata: `!DIFile(filename: "a.cu")` or `!{!1, !2}`.
struct Node {
  std::string kind;  ///< "DIFile"; empty for a list
  std::map<std::string, std::string, std::less<>> fields;
  std::vector<std::string> items;

  /// Empty, or 0, if there is no such field. Flags are joined without their bars.
  [[nodiscard]] const std::string& text(std::string_view field) const;
  [[nodiscard]] std::uint64_t number(std::string_view field) const;
};

struct Module {
  /// Values point to these, so a module can be moved and not copied.
  std::unique_ptr<std::deque<Type>> types = std::make_unique<std::deque<Type>>();
  std::vector<Global> globals;
  std::vector<Function> functions;
  std::map<std::string, std::string> aliases;
  std::map<std::string, std::map<std::string, std::string>> attributes;
  std::unordered_map<std::string, Node> nodes;  ///< by number

  /// An empty one if there is none.
  [[nodiscard]] const Node& node(const std::string& key) const;
  /// Null if there is none.
  [[nodiscard]] const Global* global(std::string_view name) const;
  [[nodiscard]] const Function* function(std::string_view name) const;
};

/// A scalar within a value of some type.
struct Leaf {
  const Type* type = nullptr;
  std::uint64_t offset = 0;
};

/// In the order of their offsets. A scalar is its own only leaf.
std::vector<Leaf> leaves_of(const Type& type);

/// Throws `Unsupported` for text that is no IR.
Module parse(std::string_view text);

}  // namespace smemlab::clang::ir
