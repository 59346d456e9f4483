#include "ptx/debug/types.h"

#include <dwarf.h>

#include <algorithm>
#include <ranges>

#include "ptx/debug/names.h"

namespace smemlab::ptx {
namespace {

using model::Id;
using model::no_id;
using Kind = model::Type::Kind;

constexpr unsigned max_depth = 128;
constexpr std::size_t max_members = 4096;

bool is_pointer(const Entry& entry) {
  return entry.tag == DW_TAG_pointer_type || entry.tag == DW_TAG_reference_type ||
         entry.tag == DW_TAG_rvalue_reference_type;
}

bool is_structure(const Entry& entry) {
  return entry.tag == DW_TAG_structure_type || entry.tag == DW_TAG_class_type ||
         entry.tag == DW_TAG_union_type;
}

Kind scalar_kind(const Entry& entry) {
  if (entry.size != 1 && entry.size != 2 && entry.size != 4 && entry.size != 8) return Kind::opaque;
  if (entry.tag == DW_TAG_enumeration_type) {
    return entry.size < 4 ? Kind::unsigned_integer : Kind::signed_integer;
  }
  if (entry.name == "char") return Kind::character;
  switch (entry.encoding) {
    case DW_ATE_boolean:
      return Kind::boolean;
    case DW_ATE_float:
      return entry.size > 1 ? Kind::floating : Kind::opaque;
    case DW_ATE_signed:
    case DW_ATE_signed_char:
      return Kind::signed_integer;
    case DW_ATE_unsigned:
    case DW_ATE_unsigned_char:
    case DW_ATE_UTF:
      return Kind::unsigned_integer;
    default:
      return Kind::opaque;
  }
}

std::string dimension(std::uint64_t count) {
  return count == 0 ? "[]" : '[' + std::to_string(count) + ']';
}

}  // namespace

Id TypeReader::read(Id entry) {
  const Id type = convert(entry, 0);
  while (!pointers_.empty()) {
    const auto [pointer, target] = pointers_.back();
    pointers_.pop_back();
    const Id element = convert(target, 0);
    types_[pointer].element = element;
  }
  return type;
}

/// `no_id` for `void`.
Id TypeReader::unqualified(Id entry) const {
  for (unsigned depth = 0; entry != no_id; ++depth, entry = entries_[entry].type) {
    if (depth > max_depth) fail_damaged("a type is defined by itself");
    const unsigned tag = entries_[entry].tag;
    if (tag == DW_TAG_unspecified_type) break;
    if (tag != DW_TAG_typedef && tag != DW_TAG_const_type && tag != DW_TAG_volatile_type &&
        tag != DW_TAG_restrict_type) {
      return entry;
    }
  }
  return no_id;
}

/// A declaration without its name; `declarator` is what has been spelled around that.
std::string TypeReader::spell(Id entry, const std::string& declarator, unsigned depth) const {
  if (depth > max_depth) fail_damaged("a type is defined by itself");
  const Id plain = unqualified(entry);
  if (plain == no_id) return "void" + declarator;
  const Entry& type = entries_[plain];
  if (is_pointer(type)) {
    return spell(type.type, (type.tag == DW_TAG_pointer_type ? '*' : '&') + declarator, depth + 1);
  }
  if (type.tag == DW_TAG_array_type || type.tag == DW_TAG_subroutine_type) {
    const bool pointed_at = declarator.starts_with('*') || declarator.starts_with('&');
    std::string longer = pointed_at ? '(' + declarator + ')' : declarator;
    if (type.tag == DW_TAG_subroutine_type) return spell(type.type, longer + "(...)", depth + 1);
    for (const Id child : type.children) longer += dimension(entries_[child].count);
    return spell(type.type, longer, depth + 1);
  }
  const std::string& name = type.name.empty() ? entries_[entry].name : type.name;
  return (name.empty() ? "(unnamed)" : source_name(name)) + declarator;
}

Id TypeReader::convert(Id entry, unsigned depth) {
  if (depth > max_depth) fail_damaged("a type contains itself");
  const Id plain = unqualified(entry);
  if (const auto known = converted_.find(plain); known != converted_.end()) return known->second;
  model::Type type{.name = spell(entry, "", 0)};
  if (plain == no_id) return converted_[plain] = add(std::move(type));

  const Entry& source = entries_[plain];
  if (source.tag == DW_TAG_array_type) return converted_[plain] = convert_array(source, depth);
  type.size = source.size <= UINT32_MAX ? source.size : 0;
  if (is_pointer(source)) {
    type.kind = Kind::pointer;
    type.size = 8;
    if (unqualified(source.type) != no_id) pointers_.emplace_back(types_.size(), source.type);
  } else if ((source.name == "__half" || source.name == model::bfloat16_name) && source.size == 2) {
    type.kind = Kind::floating;
  } else if (is_structure(source)) {
    type.kind = Kind::structure;
    add_members(source, type, depth);
  } else {
    type.kind = scalar_kind(source);
  }
  return converted_[plain] = add(std::move(type));
}

Id TypeReader::convert_array(const Entry& entry, unsigned depth) {
  Id type = convert(entry.type, depth + 1);
  if (entry.children.size() > max_depth) fail_damaged("an array has too many dimensions");
  std::string dimensions;
  for (const Id child : std::views::reverse(entry.children)) {
    const std::uint64_t count = entries_[child].count;
    const std::uint64_t size = count * types_[type].size;
    dimensions.insert(0, dimension(count));
    model::Type array{.name = spell(entry.type, dimensions, 0)};
    if (count <= UINT32_MAX && size <= UINT32_MAX) {
      array.kind = Kind::array;
      array.size = size;
      array.element = type;
      array.count = count;
    }
    type = add(std::move(array));
  }
  return type;
}

// The compiler shows a base class as a member named "__b_...". An anonymous union has no name.
void TypeReader::add_members(const Entry& entry, model::Type& type, unsigned depth) {
  for (const Id child : entry.children) {
    const Entry& member = entries_[child];
    if (member.tag != DW_TAG_member && member.tag != DW_TAG_inheritance) continue;
    const Id member_type = convert(member.type, depth + 1);
    const model::Type& inner = types_[member_type];
    if (member.offset > type.size || inner.size > type.size - member.offset) continue;
    const auto offset = static_cast<std::uint32_t>(member.offset);
    if (inner.kind != Kind::structure ||
        !(member.name.empty() || member.name.starts_with("__b_"))) {
      type.members.push_back(
          {member.name, member_type, offset, static_cast<std::uint32_t>(member.bits)});
    } else if (type.members.size() + inner.members.size() <= max_members) {
      for (const model::Member& inherited : inner.members) {
        type.members.push_back(
            {inherited.name, inherited.type, offset + inherited.offset, inherited.bits});
      }
    }
  }
  std::ranges::stable_sort(type.members, {}, &model::Member::offset);
}

Id TypeReader::add(model::Type type) {
  types_.push_back(std::move(type));
  return types_.size() - 1;
}

Id add_bytes_type(std::vector<model::Type>& types, std::uint32_t count) {
  const auto byte = static_cast<Id>(types.size());
  types.push_back({Kind::unsigned_integer, "unsigned char", 1});
  types.push_back({Kind::array, "unsigned char" + dimension(count), count, byte, count});
  return byte + 1;
}

}  // namespace smemlab::ptx
