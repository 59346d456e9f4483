#include "ptx/debug/object.h"

#include <dwarf.h>

#include <cstring>

#include "ptx/debug/entries.h"
#include "support/error.h"

namespace smemlab::ptx {

DebugObject::DebugObject(const Module& module) {
  images_.emplace_back();  // As in ELF, section 0 is none.
  for (const char* name : {".debug_info", ".debug_abbrev", ".debug_loc", ".debug_str"}) {
    const auto found = module.sections.find(name);
    if (found == module.sections.end()) continue;
    Image image{name, found->second.bytes};
    for (const Section::Reference& reference : found->second.references) {
      std::uint64_t value = address_of(module, reference.label) + reference.addend;
      if (!reference.base.empty()) value -= address_of(module, reference.base);
      std::memcpy(&image.bytes[reference.offset], &value, reference.size);
    }
    images_.push_back(std::move(image));
  }
  open();
}

std::uint64_t DebugObject::address_of(const Module& module, const std::string& label) {
  if (label.starts_with('.')) return 0;
  for (const auto& [name, section] : module.sections) {
    if (const auto found = section.labels.find(label); found != section.labels.end()) {
      return found->second;
    }
  }
  const auto [entry, is_new] = addresses_.emplace(label, (labels_.size() + 1) << 32);
  if (is_new) labels_.push_back(label);
  return entry->second;
}

DebugObject::Address DebugObject::resolve(Dwarf_Addr address) const {
  const std::uint64_t index = (address >> 32) - 1;
  if (index >= labels_.size()) return {};
  return {labels_[index], static_cast<std::uint32_t>(address)};
}

void DebugObject::open() {
  // libdwarf wants every section smaller than the file, and sizes its tables by the file.
  static constexpr Dwarf_Unsigned header_bytes = 4096;
  using Images = std::vector<Image>;
  methods_.om_get_section_info = [](void* images, Dwarf_Unsigned index,
                                    Dwarf_Obj_Access_Section_a* section, int*) {
    const Image& image = (*static_cast<Images*>(images))[index];
    *section = {.as_name = image.name.c_str(), .as_size = image.bytes.size(), .as_entrysize = 1};
    return DW_DLV_OK;
  };
  methods_.om_get_byte_order = [](void*) -> Dwarf_Small { return DW_END_little; };
  methods_.om_get_length_size = [](void*) -> Dwarf_Small { return 4; };
  methods_.om_get_pointer_size = [](void*) -> Dwarf_Small { return 8; };
  methods_.om_get_filesize = [](void* images) {
    Dwarf_Unsigned size = header_bytes;
    for (const Image& image : *static_cast<Images*>(images)) size += image.bytes.size();
    return size;
  };
  methods_.om_get_section_count = [](void* images) -> Dwarf_Unsigned {
    return static_cast<Images*>(images)->size();
  };
  methods_.om_load_section = [](void* images, Dwarf_Unsigned index, Dwarf_Small** data, int*) {
    *data = (*static_cast<Images*>(images))[index].bytes.data();
    return DW_DLV_OK;
  };
  interface_ = {&images_, &methods_};

  Dwarf_Debug debug = nullptr;
  if (!call(dwarf_object_init_b, &interface_, nullptr, nullptr, DW_GROUPNUMBER_ANY, &debug)) {
    fail_damaged("its sections are empty");
  }
  debug_.reset(debug);
}

void DebugObject::fail(Dwarf_Error error) const {
  const std::string cause = dwarf_errmsg(error);
  dwarf_dealloc_error(get(), error);
  fail_damaged(cause);
}

}  // namespace smemlab::ptx
