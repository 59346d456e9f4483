#include "clang/debug/types.h"

#include <dwarf.h>

#include "support/text.h"

namespace smemlab::clang {
namespace {

/// 0 for one that smemlab makes no use of.
unsigned dwarf_constant(std::string_view name) {
#define SMEMLAB_NAMED(constant) \
  {                             \
    #constant, constant         \
  }
  static const std::map<std::string_view, unsigned> constants{
      SMEMLAB_NAMED(DW_TAG_array_type),     SMEMLAB_NAMED(DW_TAG_class_type),
      SMEMLAB_NAMED(DW_TAG_const_type),     SMEMLAB_NAMED(DW_TAG_enumeration_type),
      SMEMLAB_NAMED(DW_TAG_inheritance),    SMEMLAB_NAMED(DW_TAG_member),
      SMEMLAB_NAMED(DW_TAG_pointer_type),   SMEMLAB_NAMED(DW_TAG_reference_type),
      SMEMLAB_NAMED(DW_TAG_restrict_type),  SMEMLAB_NAMED(DW_TAG_rvalue_reference_type),
      SMEMLAB_NAMED(DW_TAG_structure_type), SMEMLAB_NAMED(DW_TAG_typedef),
      SMEMLAB_NAMED(DW_TAG_union_type),     SMEMLAB_NAMED(DW_TAG_unspecified_type),
      SMEMLAB_NAMED(DW_TAG_volatile_type),  SMEMLAB_NAMED(DW_ATE_boolean),
      SMEMLAB_NAMED(DW_ATE_float),          SMEMLAB_NAMED(DW_ATE_signed),
      SMEMLAB_NAMED(DW_ATE_signed_char),    SMEMLAB_NAMED(DW_ATE_unsigned),
      SMEMLAB_NAMED(DW_ATE_unsigned_char),  SMEMLAB_NAMED(DW_ATE_UTF)};
#undef SMEMLAB_NAMED
  const auto found = constants.find(name);
  return found == constants.end() ? 0 : found->second;
}

}  // namespace

std::string name_of(const ir::Node& node) { return replace_all(node.text("name"), ", ", ","); }

model::Id add_entry(std::vector<ptx::Entry>& entries, model::Id parent, ptx::Entry entry) {
  const auto index = static_cast<model::Id>(entries.size());
  entry.parent = parent;
  entries[parent].children.push_back(index);
  entries.push_back(std::move(entry));
  return index;
}

model::Id TypeEntries::of(const std::string& key) {
  const ir::Node& node = module_.node(key);
  if (node.kind.empty()) return model::no_id;
  if (const auto made = made_.find(key); made != made_.end()) return made->second;

  ptx::Entry entry{.tag = dwarf_constant(node.text("tag")),
                   .name = name_of(node),
                   .size = node.number("size") / 8,
                   .encoding = dwarf_constant(node.text("encoding"))};
  const bool is_function = node.kind == "DISubroutineType";
  if (entry.tag == 0) entry.tag = is_function ? DW_TAG_subroutine_type : DW_TAG_base_type;
  const model::Id index = made_[key] = add_entry(entries_, 0, std::move(entry));
  const std::vector<std::string>& signature = module_.node(node.text("types")).items;
  const model::Id base = of(signature.empty() ? node.text("baseType") : signature[0]);
  entries_[index].type = base;
  for (const std::string& part : module_.node(node.text("elements")).items)
    add_part(index, module_.node(part));
  return index;
}

void TypeEntries::add_part(model::Id whole, const ir::Node& part) {
  if (part.kind == "DISubrange") {
    add_entry(entries_, whole, {.tag = DW_TAG_subrange_type, .count = part.number("count")});
    return;
  }
  const unsigned tag = dwarf_constant(part.text("tag"));
  const auto has = [&](const char* flag) {
    return part.text("flags").find(flag) != std::string::npos;
  };
  if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) || has("DIFlagStaticMember")) return;
  ptx::Entry member{.tag = tag,
                    .type = of(part.text("baseType")),
                    .name = part.text("name"),
                    .offset = part.number("offset") / 8};
  if (has("DIFlagBitField")) {
    member.bits = part.number("size");
    // Its offset is that of the whole number which holds it.
    model::Id holder = member.type;
    while (holder != model::no_id && entries_[holder].size == 0) holder = entries_[holder].type;
    if (holder != model::no_id) member.offset -= member.offset % entries_[holder].size;
  }
  add_entry(entries_, whole, std::move(member));
}

}  // namespace smemlab::clang
