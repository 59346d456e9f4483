#include "ptx/module.h"

#include <algorithm>
#include <array>
#include <utility>

namespace smemlab::ptx {

bool Instruction::has(std::string_view modifier) const {
  return std::ranges::find(modifiers, modifier) != modifiers.end();
}

std::uint64_t Variable::size() const { return type_size(type) * count.value_or(1); }

const Function* Module::function(std::string_view name) const {
  const auto found = std::ranges::find(functions, name, &Function::name);
  return found == functions.end() ? nullptr : &*found;
}

bool is_newer(std::string_view level, std::string_view other) {
  return std::pair(level.size(), level) > std::pair(other.size(), other);
}

std::string_view space_name(Space space) {
  constexpr std::array names{"reg", "param", "local", "shared", "global", "const"};
  return names.at(static_cast<std::size_t>(space));
}

unsigned type_size(std::string_view type) {
  static constexpr std::pair<std::string_view, unsigned> sizes[] = {
      {"b32", 4},    {"b64", 8},  {"u32", 4},   {"u64", 8},   {"s32", 4},  {"s64", 8},
      {"f32", 4},    {"f64", 8},  {"b8", 1},    {"u8", 1},    {"s8", 1},   {"b16", 2},
      {"u16", 2},    {"s16", 2},  {"pred", 1},  {"f16", 2},   {"bf16", 2}, {"f16x2", 4},
      {"bf16x2", 4}, {"tf32", 4}, {"u16x2", 4}, {"s16x2", 4}, {"b128", 16}};
  for (const auto& [name, size] : sizes) {
    if (name == type) return size;
  }
  return 0;
}

}  // namespace smemlab::ptx
