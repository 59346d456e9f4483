#include "clang/debug/cast_types.h"

#include <algorithm>

#include "ptx/instructions.h"

namespace smemlab::clang {
namespace {

bool is_pointer_node(const ir::Node& type) {
  return ptx::is_one_of(type.text("tag"), {"DW_TAG_pointer_type", "DW_TAG_reference_type",
                                           "DW_TAG_rvalue_reference_type"});
}

/// In bytes. Debug info states only those that the source asks for.
std::uint64_t aligned_to(const ir::Module& module, const ir::Node& type) {
  std::uint64_t alignment = std::max<std::uint64_t>(type.number("align") / 8, 1);
  if (is_pointer_node(type)) return 8;
  if (type.kind == "DIBasicType") return std::max(alignment, type.number("size") / 8);
  if (type.kind != "DICompositeType" && type.kind != "DIDerivedType") return 1;
  if (type.text("flags").find("DIFlagStaticMember") != std::string::npos) return 1;
  alignment = std::max(alignment, aligned_to(module, module.node(type.text("baseType"))));
  for (const std::string& member : module.node(type.text("elements")).items)
    alignment = std::max(alignment, aligned_to(module, module.node(member)));
  return alignment;
}

/// "Pair" for "struct.geometry::Pair.3"
std::string_view bare_name(const ir::Type& type) {
  std::string_view name = type.name;
  name.remove_prefix(name.find('.') + 1);
  name.remove_prefix(name.rfind(':') + 1);
  return name.substr(0, name.find('.'));
}

}  // namespace

// Clang keeps the type of each explicit cast among its unit's `retainedTypes`.
CastTypes::CastTypes(const ir::Module& module) {
  for (const std::string& unit : module.node("llvm.dbg.cu").items) {
    for (const std::string& key : module.node(module.node(unit).text("retainedTypes")).items) {
      const ir::Node* type = &module.node(key);
      while (type->kind == "DIDerivedType") type = &module.node(type->text("baseType"));
      if (type->kind != "DICompositeType") continue;
      const std::string& name = type->text("name");
      targets_.push_back(
          {name.substr(0, name.find('<')), type->number("size") / 8, aligned_to(module, *type)});
    }
  }
}

std::uint64_t CastTypes::alignment_of(const ir::Type* pointee, std::uint64_t size,
                                      std::uint64_t alignment) const {
  if (pointee == nullptr) return alignment;
  const bool is_whole = pointee->kind == ir::Type::Kind::structure && pointee->size == size;
  std::optional<std::uint64_t> least;
  for (const Target& target : targets_) {
    if (target.size == size && (!is_whole || target.name == bare_name(*pointee)))
      least = std::min(least.value_or(target.alignment), target.alignment);
  }
  return std::max(alignment, least.value_or(1));
}

}  // namespace smemlab::clang
