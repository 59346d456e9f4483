#include "toolchain/host_variables.h"

#include <dwarf.h>
#include <libdwarf.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>

#include "model/json_keys.h"

namespace smemlab::toolchain {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(HostVariable, code_start, code_end, place, size,
                                                name, holds, layout, row_length)

namespace {

using Die = std::unique_ptr<Dwarf_Die_s, void (*)(Dwarf_Die)>;
using Attribute = std::unique_ptr<Dwarf_Attribute_s, void (*)(Dwarf_Attribute)>;

/// What can't be read counts as absent: such a variable is not checked.
class HostReader {
 public:
  HostReader(const std::filesystem::path& executable, bool only_static)
      : only_static_(only_static) {
    Dwarf_Debug opened = nullptr;
    dwarf_init_path(
        executable.c_str(), nullptr, 0, DW_GROUPNUMBER_ANY, [](Dwarf_Error, Dwarf_Ptr) {}, nullptr,
        &opened, nullptr);
    debug_.reset(opened);
  }

  std::vector<HostVariable> run() {
    Dwarf_Die unit = nullptr;
    Dwarf_Unsigned wide = 0;
    Dwarf_Half half = 0;
    Dwarf_Sig8 signature{};
    while (debug_ &&
           dwarf_next_cu_header_e(debug_.get(), 1, &unit, &wide, &half, &wide, &half, &half, &half,
                                  &signature, &wide, &wide, &half, nullptr) == DW_DLV_OK) {
      read_children(Die(unit, dwarf_dealloc_die).get(), {});
    }
    return std::move(found_);
  }

 private:
  /// What a libdwarf function with one result gives; zero if it has none.
  template <class Subject, class Result>
  static Result get(int (*function)(Subject, Result*, Dwarf_Error*), Subject subject) {
    Result result{};
    return subject != nullptr && function(subject, &result, nullptr) == DW_DLV_OK ? result
                                                                                  : Result{};
  }

  static Attribute attribute(Dwarf_Die die, Dwarf_Half which) {
    Dwarf_Attribute found = nullptr;
    if (die != nullptr) dwarf_attr(die, which, &found, nullptr);
    return {found, dwarf_dealloc_attribute};
  }

  static Die first_child(Dwarf_Die die) { return {get(dwarf_child, die), dwarf_dealloc_die}; }

  [[nodiscard]] Die referred(Dwarf_Die die, Dwarf_Half which) const {
    Dwarf_Die other = nullptr;
    if (const Dwarf_Off offset = get(dwarf_global_formref, attribute(die, which).get()))
      dwarf_offdie_b(debug_.get(), offset, 1, &other, nullptr);
    return {other, dwarf_dealloc_die};
  }

  /// Zero if it is not known, as for an array of variable length.
  [[nodiscard]] std::uint64_t size_of(Dwarf_Die type) const {
    if (type == nullptr) return 0;
    if (const Dwarf_Unsigned size = get(dwarf_bytesize, type)) return size;
    std::uint64_t size = size_of(referred(type, DW_AT_type).get());
    if (get(dwarf_tag, type) != DW_TAG_array_type) return size;
    for (const std::uint64_t count : dimensions_of(type)) size *= count;
    return size;
  }

  static std::vector<std::uint64_t> dimensions_of(Dwarf_Die array) {
    std::vector<std::uint64_t> counts;
    for (Die range = first_child(array); range; range.reset(get(dwarf_siblingof_c, range.get()))) {
      Dwarf_Unsigned last = 0;
      const Attribute bound = attribute(range.get(), DW_AT_upper_bound);
      counts.push_back(bound && dwarf_formudata(bound.get(), &last, nullptr) == DW_DLV_OK ? last + 1
                                                                                          : 0);
    }
    return counts;
  }

  static std::string_view name_of(Dwarf_Die die) {
    const char* name = get(dwarf_diename, die);
    return name == nullptr ? "" : name;
  }

  /// The type of a variable, member or element, without typedefs and qualifiers.
  [[nodiscard]] Die type_of(Dwarf_Die die) const {
    constexpr std::array<Dwarf_Half, 4> veils{DW_TAG_typedef, DW_TAG_const_type,
                                              DW_TAG_volatile_type, DW_TAG_restrict_type};
    Die type = referred(die, DW_AT_type);
    while (std::ranges::count(veils, get(dwarf_tag, type.get())) != 0)
      type = referred(type.get(), DW_AT_type);
    return type;
  }

  static Die child_with(Dwarf_Die parent, Dwarf_Half tag) {
    Die die = first_child(parent);
    while (die && get(dwarf_tag, die.get()) != tag) die.reset(get(dwarf_siblingof_c, die.get()));
    return die;
  }

  /// Returns whether the type holds nothing but a few numbers.
  bool add_numbers(Dwarf_Die type, std::uint32_t offset, model::NumberLayout& layout) const {
    using Kind = model::Type::Kind;
    const Dwarf_Half tag = get(dwarf_tag, type);
    const std::string name(name_of(type));
    const auto size = static_cast<std::uint32_t>(size_of(type));
    if (tag == DW_TAG_base_type || name == "__half" || name == model::bfloat16_name) {
      const Dwarf_Unsigned encoding = get(dwarf_formudata, attribute(type, DW_AT_encoding).get());
      const Kind kind = tag != DW_TAG_base_type || encoding == DW_ATE_float ? Kind::floating
                        : encoding == DW_ATE_signed || encoding == DW_ATE_signed_char
                            ? Kind::signed_integer
                            : Kind::unsigned_integer;
      layout.numbers.push_back({offset, {kind, name, size}});
      return size <= sizeof(double) && encoding != DW_ATE_complex_float &&
             layout.numbers.size() <= model::NumberLayout::most_numbers;
    }
    if (tag == DW_TAG_array_type) {
      const Die element = type_of(type);
      const auto stride = static_cast<std::uint32_t>(size_of(element.get()));
      std::uint32_t at = 0;
      while (stride != 0 && at < size && add_numbers(element.get(), offset + at, layout))
        at += stride;
      return at == size && size != 0;
    }
    if (tag != DW_TAG_structure_type && tag != DW_TAG_class_type) return false;
    for (Die part = first_child(type); part; part.reset(get(dwarf_siblingof_c, part.get()))) {
      const Attribute place = attribute(part.get(), DW_AT_data_member_location);
      if (attribute(part.get(), DW_AT_bit_size) ||
          (place && !add_numbers(type_of(part.get()).get(),
                                 offset + get(dwarf_formudata, place.get()), layout)))
        return false;
    }
    return true;
  }

  void describe_values(Die type, HostVariable& variable) const {
    const auto is_instance = [&](std::string_view start) {
      return name_of(type.get()).starts_with(start);
    };
    const auto argument = [&] {
      return type_of(child_with(type.get(), DW_TAG_template_type_parameter).get());
    };
    const bool is_pointer = get(dwarf_tag, type.get()) == DW_TAG_pointer_type;
    if (is_pointer || is_instance("unique_ptr<")) {
      variable.holds = HostVariable::Holds::pointer;
      type = is_pointer ? type_of(type.get()) : argument();
    } else if (is_instance("vector<") && !is_instance("vector<bool")) {
      variable.holds = HostVariable::Holds::vector;
      type = argument();
    } else if (is_instance("array<")) {
      type = argument();
    }
    std::vector<std::uint64_t> dimensions;
    for (; get(dwarf_tag, type.get()) == DW_TAG_array_type; type = type_of(type.get()))
      std::ranges::copy(dimensions_of(type.get()), std::back_inserter(dimensions));
    if (dimensions.size() > (variable.holds == HostVariable::Holds::values ? 1 : 0))
      variable.row_length = dimensions.back();
    model::NumberLayout layout{size_of(type.get())};
    if (layout.stride != 0 && add_numbers(type.get(), 0, layout))
      variable.layout = std::move(layout);
  }

  /// The operation and the operand of a location that is a single one.
  static std::optional<std::pair<Dwarf_Small, Dwarf_Unsigned>> location(Dwarf_Die die,
                                                                        Dwarf_Half which) {
    const Attribute place = attribute(die, which);
    Dwarf_Loc_Head_c list = nullptr;
    Dwarf_Unsigned count = 0;
    if (get(dwarf_whatform, place.get()) != DW_FORM_exprloc ||
        dwarf_get_loclist_c(place.get(), &list, &count, nullptr) != DW_DLV_OK)
      return std::nullopt;
    const std::unique_ptr<Dwarf_Loc_Head_c_s, void (*)(Dwarf_Loc_Head_c)> owner(
        list, dwarf_dealloc_loc_head_c);
    Dwarf_Small code = 0;
    Dwarf_Unsigned operand = 0;
    Dwarf_Unsigned wide = 0;
    Dwarf_Bool flag = 0;
    Dwarf_Locdesc_c expression = nullptr;
    if (dwarf_get_locdesc_entry_d(list, 0, &code, &wide, &wide, &flag, &wide, &wide, &count,
                                  &expression, &code, &wide, &wide, nullptr) != DW_DLV_OK ||
        count != 1 ||
        dwarf_get_location_op_value_c(expression, 0, &code, &operand, &wide, &wide, &wide,
                                      nullptr) != DW_DLV_OK)
      return std::nullopt;
    return std::pair(code, operand);
  }

  static HostVariable frame_of(Dwarf_Die function) {
    HostVariable frame{get(dwarf_lowpc, function)};
    Dwarf_Addr length = 0;
    Dwarf_Half form = 0;
    Dwarf_Form_Class form_class = DW_FORM_CLASS_UNKNOWN;
    const auto base = location(function, DW_AT_frame_base);
    if (!base || base->first != DW_OP_call_frame_cfa || frame.code_start == 0 ||
        dwarf_highpc_b(function, &length, &form, &form_class, nullptr) != DW_DLV_OK)
      return {};
    frame.code_end = form_class == DW_FORM_CLASS_ADDRESS ? length : frame.code_start + length;
    return frame;
  }

  void add(Dwarf_Die die, HostVariable variable) {
    const auto place = location(die, DW_AT_location);
    if (!place) return;
    if (place->first == DW_OP_addr) {
      if (place->second == 0) return;  // the linker has dropped it
      variable = {};
    } else if (place->first != DW_OP_fbreg || variable.code_start == 0 || only_static_) {
      return;
    }
    const Die declaration = referred(die, DW_AT_specification);
    if (!attribute(die, DW_AT_name)) die = declaration.get();
    const char* name = get(dwarf_diename, die);
    // The standard library's own are many, and never a copy's buffer.
    if (name == nullptr || std::string_view(name).starts_with("__")) return;
    variable.place = static_cast<std::int64_t>(place->second);
    variable.size = size_of(referred(die, DW_AT_type).get());
    variable.name = name;
    describe_values(type_of(die), variable);
    if (variable.size != 0) found_.push_back(std::move(variable));
  }

  void read_children(Dwarf_Die parent, const HostVariable& frame) {
    for (Die die = first_child(parent); die; die.reset(get(dwarf_siblingof_c, die.get()))) {
      const Dwarf_Half tag = get(dwarf_tag, die.get());
      if (tag == DW_TAG_variable) add(die.get(), frame);
      if (tag == DW_TAG_subprogram) read_children(die.get(), frame_of(die.get()));
      if (tag == DW_TAG_lexical_block || tag == DW_TAG_namespace) read_children(die.get(), frame);
    }
  }

  bool only_static_;
  std::unique_ptr<Dwarf_Debug_s, int (*)(Dwarf_Debug)> debug_{nullptr, dwarf_finish};
  std::vector<HostVariable> found_;
};

}  // namespace

std::vector<HostVariable> read_host_variables(const std::filesystem::path& executable,
                                              bool only_static) {
  return HostReader(executable, only_static).run();
}

std::string encode(const std::vector<HostVariable>& variables) {
  std::string bytes;
  nlohmann::json::to_msgpack(variables, bytes);
  return bytes;
}

std::vector<HostVariable> decode_host_variables(const std::string& bytes) {
  return nlohmann::json::from_msgpack(bytes);
}

}  // namespace smemlab::toolchain
