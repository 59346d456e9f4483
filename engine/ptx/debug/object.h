#pragma once

#include <libdwarf.h>

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ptx/module.h"

namespace smemlab::ptx {

/// A module's debug sections, opened as an object file in memory. PTX has no addresses, so each
/// label and symbol that the sections name is given one.
class DebugObject {
 public:
  struct Address {
    std::string label;  ///< empty if the address is none of ours
    std::uint32_t offset = 0;
  };

  explicit DebugObject(const Module& module);
  DebugObject(const DebugObject&) = delete;
  DebugObject& operator=(const DebugObject&) = delete;

  [[nodiscard]] Dwarf_Debug get() const { return debug_.get(); }
  [[nodiscard]] Address resolve(Dwarf_Addr address) const;

  /// Calls a libdwarf function, adding its last argument. False for "no entry"; throws on errors.
  template <class Call, class... Arguments>
  bool call(Call function, Arguments... arguments) const {
    Dwarf_Error error = nullptr;
    const int status = function(arguments..., &error);
    if (status == DW_DLV_ERROR) fail(error);
    return status == DW_DLV_OK;
  }

 private:
  struct Image {
    std::string name;
    std::vector<std::uint8_t> bytes;
  };

  [[noreturn]] void fail(Dwarf_Error error) const;
  std::uint64_t address_of(const Module& module, const std::string& label);
  void open();

  std::vector<Image> images_;
  std::vector<std::string> labels_;
  std::map<std::string_view, std::uint64_t> addresses_;
  Dwarf_Obj_Access_Methods_a methods_{};
  Dwarf_Obj_Access_Interface_a interface_{};
  std::unique_ptr<Dwarf_Debug_s, int (*)(Dwarf_Debug)> debug_{nullptr, dwarf_object_finish};
};

}  // namespace smemlab::ptx
