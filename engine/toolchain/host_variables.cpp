#include "toolchain/host_variables.h"

#include <dwarf.h>
#include <libdwarf.h>

#include <memory>
#include <nlohmann/json.hpp>
#include <optional>

namespace smemlab::toolchain {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HostVariable, code_start, code_end, place, size, name)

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
    for (Die range = first_child(type); range; range.reset(get(dwarf_siblingof_c, range.get()))) {
      Dwarf_Unsigned last = 0;
      const Attribute bound = attribute(range.get(), DW_AT_upper_bound);
      size *= bound && dwarf_formudata(bound.get(), &last, nullptr) == DW_DLV_OK ? last + 1 : 0;
    }
    return size;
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
