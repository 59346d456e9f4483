#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ptx/module.h"

namespace smemlab::ptx {

/// Where a variable is kept, from some point of the code on.
struct Binding {
  std::string from;                     ///< a label; empty if the variable has this one place
  std::string storage;                  ///< a register or a PTX variable; empty if it is neither
  std::optional<std::uint32_t> offset;  ///< within that variable; none for a register
};

/// A DWARF debugging information entry, with the attributes that we use. Entries refer to each
/// other by index, and have those attributes of their `origin` that declare something.
struct Entry {
  unsigned tag = 0;
  model::Id parent = model::no_id;  ///< always an earlier entry
  std::vector<model::Id> children;
  model::Id origin = model::no_id;  ///< the declaration of what is inlined or defined here
  model::Id type = model::no_id;
  std::string name;
  std::string symbol;
  Position declared;
  Position call;      ///< of an inlined function
  std::string begin;  ///< the labels around its code
  std::string end;
  std::uint64_t size = 0;
  std::uint64_t count = 0;   ///< of an array's dimension
  std::uint64_t offset = 0;  ///< of a member
  std::uint64_t bits = 0;    ///< of a bit-field
  std::uint64_t encoding = 0;
  bool is_shared = false;
  bool is_inlined = false;  ///< of a function that only declares what its copies hold
  std::vector<Binding> bindings;
};

/// Each entry comes before its children. Empty if the module is no debug build.
std::vector<Entry> read_entries(const Module& module);

/// The same, from its DWARF sections. WebAssembly has no libdwarf, and so can't.
std::vector<Entry> read_dwarf_entries(const Module& module);

/// A comment for the end of some PTX, from which `read_entries` gets these without any DWARF.
std::string entries_comment(const std::vector<Entry>& entries);

/// The PTX with that comment in place of its debug sections.
std::string with_entries_read(const std::string& ptx);

/// Throws the `Error` for debug info that makes no sense.
[[noreturn]] void fail_damaged(std::string_view cause);

}  // namespace smemlab::ptx
