#include "clang/ir/module.h"

#include <algorithm>

#include "support/text.h"

namespace smemlab::clang::ir {
namespace {

void add_leaves(const Type& type, std::uint64_t offset, std::vector<Leaf>& leaves) {
  if (type.kind == Type::Kind::array) {
    for (std::uint64_t index = 0; index < type.count; ++index)
      add_leaves(*type.parts[0], offset + (index * type.parts[0]->size), leaves);
  } else if (type.kind == Type::Kind::structure) {
    for (std::size_t index = 0; index < type.parts.size(); ++index)
      add_leaves(*type.parts[index], offset + type.offsets[index], leaves);
  } else if (type.kind != Type::Kind::none) {
    leaves.push_back({&type, offset});
  }
}

}  // namespace

const std::string& Node::text(std::string_view field) const {
  static const std::string none;
  const auto found = fields.find(field);
  return found == fields.end() ? none : found->second;
}

std::uint64_t Node::number(std::string_view field) const {
  return parse_integer<std::uint64_t>(text(field)).value_or(0);
}

const Node& Module::node(const std::string& key) const {
  static const Node none;
  const auto found = nodes.find(key);
  return found == nodes.end() ? none : found->second;
}

const Global* Module::global(std::string_view name) const {
  const auto found = std::ranges::find(globals, name, &Global::name);
  return found == globals.end() ? nullptr : &*found;
}

const Function* Module::function(std::string_view name) const {
  const auto found = std::ranges::find(functions, name, &Function::name);
  return found == functions.end() ? nullptr : &*found;
}

std::vector<Leaf> leaves_of(const Type& type) {
  std::vector<Leaf> leaves;
  add_leaves(type, 0, leaves);
  return leaves;
}

}  // namespace smemlab::clang::ir
