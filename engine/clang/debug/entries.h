#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "clang/debug/places.h"
#include "ptx/debug/entries.h"

namespace smemlab::clang {

/// What became of a function in the PTX. Scopes and variables are keys of `ir::Module::nodes`.
struct FunctionMap {
  struct Run {
    std::string scope;
    std::string label;  ///< it lasts until the next one's
  };
  struct Local {
    std::string variable;
    std::vector<ptx::Binding> bindings;
  };
  std::string subprogram;
  std::vector<Run> runs;  ///< the first is at the start, and the last at the end
  std::vector<Local> locals;
  std::map<std::string, std::string> first_uses;  ///< the scope, by the name of a global
};

/// `symbols` has the PTX name of each global.
std::vector<ptx::Entry> debug_entries(const ir::Module& module, const Places& places,
                                      const std::map<std::string, std::string>& symbols,
                                      std::span<const FunctionMap> functions);

}  // namespace smemlab::clang
