#include <dwarf.h>

#include <algorithm>
#include <span>
#include <unordered_map>
#include <utility>

#include "ptx/debug/entries.h"
#include "ptx/debug/object.h"

namespace smemlab::ptx {
namespace {

using model::Id;
using model::no_id;

template <class Pointer>
using Owned = std::unique_ptr<std::remove_pointer_t<Pointer>, void (*)(Pointer)>;

constexpr unsigned max_nesting = 512;
constexpr std::uint64_t shared_address_class = 8;  // PTX Writer's Guide, "CUDA-Specific DWARF"

struct Operation {
  Dwarf_Small code = 0;
  Dwarf_Unsigned operand = 0;
};

struct Expression {
  std::optional<Dwarf_Addr> from;  ///< in a location list
  std::vector<Operation> operations;
};

/// The number of a register is its name in ASCII.
std::string register_name(std::uint64_t number) {
  std::string name;
  for (; number != 0; number >>= 8) name.insert(name.begin(), static_cast<char>(number));
  return name;
}

class Reader {
 public:
  explicit Reader(const Module& module) : object_(module) {}

  std::vector<Entry> run() {
    while (const Owned<Dwarf_Die> unit = next_unit()) read_tree(unit.get(), no_id, 0);
    for (Entry& entry : entries_) {
      entry.type = index_at(entry.type);
      entry.origin = index_at(entry.origin);
    }
    for (Entry& entry : entries_) inherit(entry);
    return std::move(entries_);
  }

 private:
  /// What a libdwarf function with one result gives.
  template <class Subject, class Result>
  Result get(int (*function)(Subject, Result*, Dwarf_Error*), Subject subject) const {
    Result result{};
    object_.call(function, subject, &result);
    return result;
  }

  // libdwarf writes through most of these pointers, wanted or not.
  [[nodiscard]] Owned<Dwarf_Die> next_unit() const {
    Dwarf_Die unit = nullptr;
    Dwarf_Unsigned wide = 0;
    Dwarf_Half half = 0;
    Dwarf_Sig8 signature{};
    object_.call(dwarf_next_cu_header_e, object_.get(), true, &unit, &wide, &half, &wide, &half,
                 &half, &half, &signature, &wide, &wide, &half);
    return {unit, dwarf_dealloc_die};
  }

  [[nodiscard]] Id index_at(Id offset) const {
    const auto found = indices_.find(offset);
    return found == indices_.end() ? no_id : found->second;
  }

  // An inlined member function is two steps from its declaration.
  void inherit(Entry& entry) const {
    Id from = entry.origin;
    for (int step = 0; step < 2 && from != no_id; ++step, from = entries_[from].origin) {
      const Entry& origin = entries_[from];
      if (entry.name.empty()) entry.name = origin.name;
      if (entry.type == no_id) entry.type = origin.type;
      if (entry.declared.file == 0) entry.declared.file = origin.declared.file;
      if (entry.declared.line == 0) entry.declared.line = origin.declared.line;
    }
  }

  void read_tree(Dwarf_Die die, Id parent, unsigned depth) {
    if (depth > max_nesting) fail_damaged("its entries are nested too deeply");
    const auto index = static_cast<Id>(entries_.size());
    if (!indices_.emplace(get(dwarf_dieoffset, die), index).second) {
      fail_damaged("its entries overlap");
    }
    if (parent != no_id) entries_[parent].children.push_back(index);
    entries_.push_back({.tag = get(dwarf_tag, die), .parent = parent});
    read_attributes(die, entries_.back());
    Owned<Dwarf_Die> child(get(dwarf_child, die), dwarf_dealloc_die);
    for (; child; child.reset(get(dwarf_siblingof_c, child.get()))) {
      read_tree(child.get(), index, depth + 1);
    }
  }

  void read_attributes(Dwarf_Die die, Entry& entry) const {
    Dwarf_Attribute* list = nullptr;
    Dwarf_Signed count = 0;
    if (!object_.call(dwarf_attrlist, die, &list, &count)) return;
    std::vector<Owned<Dwarf_Attribute>> attributes;
    for (Dwarf_Attribute attribute : std::span(list, count)) {
      attributes.emplace_back(attribute, dwarf_dealloc_attribute);
    }
    dwarf_dealloc(object_.get(), static_cast<void*>(list), DW_DLA_LIST);
    for (const auto& attribute : attributes) read_attribute(attribute.get(), entry);
  }

  // References hold offsets until every entry has its index.
  void read_attribute(Dwarf_Attribute attribute, Entry& entry) const {
    const auto number = [&] { return get(dwarf_formudata, attribute); };
    const auto reference = [&] { return static_cast<Id>(get(dwarf_global_formref, attribute)); };
    const auto label = [&] { return object_.resolve(get(dwarf_formaddr, attribute)).label; };
    const auto text = [&] {
      const char* characters = get(dwarf_formstring, attribute);
      return std::string(characters != nullptr ? characters : "");
    };
    // clang-format off
    switch (get(dwarf_whatattr, attribute)) {
      case DW_AT_name: entry.name = text(); break;
      case DW_AT_linkage_name:
      case DW_AT_MIPS_linkage_name: entry.symbol = text(); break;
      case DW_AT_type: entry.type = reference(); break;
      case DW_AT_specification:
      case DW_AT_abstract_origin: entry.origin = reference(); break;
      case DW_AT_decl_file: entry.declared.file = number(); break;
      case DW_AT_decl_line: entry.declared.line = number(); break;
      case DW_AT_call_file: entry.call.file = number(); break;
      case DW_AT_call_line: entry.call.line = number(); break;
      case DW_AT_low_pc: entry.begin = label(); break;
      case DW_AT_high_pc: entry.end = label(); break;
      case DW_AT_byte_size: entry.size = number(); break;
      case DW_AT_bit_size: entry.bits = number(); break;
      case DW_AT_count: entry.count = number(); break;
      case DW_AT_encoding: entry.encoding = number(); break;
      case DW_AT_address_class: entry.is_shared = number() == shared_address_class; break;
      case DW_AT_inline: entry.is_inlined = true; break;
      case DW_AT_data_member_location: entry.offset = member_offset(attribute); break;
      case DW_AT_location: entry.bindings = bindings(attribute); break;
      default: break;
    }
    // clang-format on
  }

  std::vector<Expression> expressions(Dwarf_Attribute attribute) const {
    Dwarf_Loc_Head_c list = nullptr;
    Dwarf_Unsigned count = 0;
    if (!object_.call(dwarf_get_loclist_c, attribute, &list, &count)) return {};
    const Owned<Dwarf_Loc_Head_c> owner(list, dwarf_dealloc_loc_head_c);
    std::vector<Expression> result;
    for (Dwarf_Unsigned i = 0; i < count; ++i) {
      Dwarf_Small kind = 0;
      Dwarf_Small source = 0;
      Dwarf_Bool unavailable = 0;
      Dwarf_Unsigned from = 0;
      Dwarf_Unsigned length = 0;
      Dwarf_Unsigned unused = 0;
      Dwarf_Locdesc_c operations = nullptr;
      object_.call(dwarf_get_locdesc_entry_d, list, i, &kind, &from, &unused, &unavailable, &unused,
                   &unused, &length, &operations, &source, &unused, &unused);
      if (source != DW_LKIND_expression && kind == DW_LLE_end_of_list) break;
      Expression& expression = result.emplace_back();
      if (source != DW_LKIND_expression) expression.from = from;
      for (Dwarf_Unsigned k = 0; k < length; ++k) {
        Operation& operation = expression.operations.emplace_back();
        object_.call(dwarf_get_location_op_value_c, operations, k, &operation.code,
                     &operation.operand, &unused, &unused, &unused);
      }
    }
    return result;
  }

  std::uint64_t member_offset(Dwarf_Attribute attribute) const {
    const std::vector<Expression> found = expressions(attribute);
    return found.empty() || found[0].operations.empty() ? 0 : found[0].operations[0].operand;
  }

  std::vector<Binding> bindings(Dwarf_Attribute attribute) const {
    std::vector<Binding> result;
    for (const auto& [from, operations] : expressions(attribute)) {
      Binding& binding = result.emplace_back();
      if (from) binding.from = object_.resolve(*from).label;
      const auto is = [&](std::initializer_list<Dwarf_Small> codes) {
        return std::ranges::equal(operations, codes, {}, &Operation::code);
      };
      if (is({DW_OP_regx})) {
        binding.storage = register_name(operations[0].operand);
      } else if (is({DW_OP_addr}) || is({DW_OP_addr, DW_OP_plus_uconst})) {
        const DebugObject::Address address = object_.resolve(operations[0].operand);
        binding.storage = address.label;
        binding.offset = address.offset + (operations.size() > 1 ? operations[1].operand : 0);
      }
    }
    return result;
  }

  DebugObject object_;
  std::vector<Entry> entries_;
  std::unordered_map<Dwarf_Off, Id> indices_;
};

}  // namespace

std::vector<Entry> read_dwarf_entries(const Module& module) { return Reader(module).run(); }

}  // namespace smemlab::ptx
