#include "clang/lowering/lower.h"

#include "clang/lowering/function.h"
#include "clang/lowering/instructions.h"
#include "clang/refusal.h"

namespace smemlab::clang {

std::string lower(const ir::Module& module, const DeviceCode& code) {
  if (module.global("llvm.global_ctors") != nullptr)
    refuse("a variable whose initialiser must be run", 0);
  const Unit unit{module, Places(module, code), symbols_of(module), CastTypes(module)};
  std::string text =
      fmt::format(".version 8.0\n.target sm_{}, debug\n.address_size 64\n", code.architecture);
  for (const ir::Function& function : module.functions) {
    if (function.is_kernel || !unit.symbols.contains(function.name)) continue;
    text += fmt::format("{}{};\n", function.blocks.empty() ? ".extern " : "",
                        signature_of(function, unit));
  }
  for (const ir::Global& global : module.globals) {
    if (!unit.symbols.contains(global.name)) continue;
    text += declaration_of(global, module, unit.symbols,
                           unit.places.of(module.node(global.expression).text("var")).line);
  }
  std::vector<FunctionMap> maps;
  for (const ir::Function& function : module.functions) {
    if (function.blocks.empty()) continue;
    LoweredFunction lowered = lower_function(function, unit, maps.size());
    text += lowered.text;
    maps.push_back(std::move(lowered.map));
  }
  std::size_t number = 0;
  for (const std::string& path : unit.places.files())
    text += fmt::format(".file {} \"{}\"\n", ++number, path);
  return text + ptx::entries_comment(debug_entries(module, unit.places, unit.symbols, maps));
}

}  // namespace smemlab::clang
