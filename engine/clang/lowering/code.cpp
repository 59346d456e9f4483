#include "clang/lowering/code.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "clang/refusal.h"

namespace smemlab::clang {

void Code::move_to(ptx::Position position) {
  if (position.line != 0) position_ = position;
}

void Code::add_text(std::string_view text) {
  if (position_.file != written_.file || position_.line != written_.line) {
    written_ = position_;
    text_ += fmt::format("\t.loc {} {} {}\n", written_.file, written_.line, written_.column);
  }
  text_ += fmt::format("\t{}\n", text);
}

std::string Code::compute(const ir::Type& type, std::string_view instruction,
                          const std::vector<std::string_view>& operands) {
  std::string result = new_register(type);
  add("{} {}, {}", instruction, result, fmt::join(operands, ", "));
  return result;
}

std::string Code::new_register(const ir::Type& type) {
  if (type.kind == ir::Type::Kind::other || type.bits == 0)
    refuse(fmt::format("a value of the type `{}`", type.name), line());
  static const std::map<std::string, std::string_view> prefixes{
      {"pred", "%p"}, {"b16", "%rs"}, {"b32", "%r"}, {"b64", "%rd"}, {"f32", "%f"}, {"f64", "%fd"}};
  const std::string held = register_type(type, 'b');
  const std::string_view prefix = prefixes.at(held);
  return fmt::format("{}{}", prefix, ++registers_[fmt::format(".reg .{} {}", held, prefix)]);
}

std::string Code::new_label() { return fmt::format("$L{}_{}", number_, labels_++); }

void Code::place(const std::string& label) { text_ += label + ":\n"; }

std::string Code::declarations() const {
  std::string all;
  for (const auto& [declaration, count] : registers_)
    all += fmt::format("\t{}<{}>;\n", declaration, count + 1);
  return all;
}

std::string register_type(const ir::Type& type, char kind) {
  if (type.is_flag()) return "pred";
  return memory_type(type.bits == 8 ? short_type : type, kind);
}

std::string memory_type(const ir::Type& type, char kind) {
  return fmt::format("{}{}", type.kind == ir::Type::Kind::floating ? 'f' : kind,
                     std::max(type.bits, 8U));
}

std::string literal(const ir::Type& type, std::int64_t bits) {
  if (type.kind != ir::Type::Kind::floating) return std::to_string(bits);
  return type.bits == 32 ? fmt::format("0f{:08X}", static_cast<std::uint32_t>(bits))
                         : fmt::format("0d{:016X}", static_cast<std::uint64_t>(bits));
}

}  // namespace smemlab::clang
