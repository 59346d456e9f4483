#include <set>
#include <utility>

#include "ptx/passes/passes.h"

namespace smemlab::ptx {
namespace {

using Renaming = std::map<std::string, std::string>;

/// A name that a unit defines or wants.
struct Symbol {
  enum class Kind : std::uint8_t {
    internal,
    exported,
    common,  ///< a weak variable: all units use the first
    wanted,
  };
  std::string name;
  Kind kind;
};

Symbol::Kind kind_of(const Variable& variable) {
  if (variable.linkage.empty() || is_dynamic(variable)) return Symbol::Kind::internal;
  if (variable.linkage == "extern") return Symbol::Kind::wanted;
  return variable.linkage == "visible" ? Symbol::Kind::exported : Symbol::Kind::common;
}

// Each unit keeps its copy of a weak function, as it does under plain `nvcc`: an inline function in
// a header may read a `__constant__` of that header, of which each unit has its own.
Symbol::Kind kind_of(const Function& function) {
  if (!function.defined) return Symbol::Kind::wanted;
  return function.linkage.empty() ? Symbol::Kind::internal : Symbol::Kind::exported;
}

std::vector<Symbol> list_symbols(const Module& module) {
  std::vector<Symbol> symbols;
  symbols.reserve(module.variables.size() + module.functions.size());
  for (const Variable& variable : module.variables) {
    symbols.push_back({variable.name, kind_of(variable)});
  }
  for (const Function& function : module.functions) {
    symbols.push_back({function.name, kind_of(function)});
    for (const Variable& variable : function.variables) {
      if (variable.space == Space::shared)
        symbols.push_back({variable.name, Symbol::Kind::internal});
    }
  }
  return symbols;
}

/// The names that units share stay as they are; all others give way.
std::vector<Renaming> choose_names(const std::vector<Module>& modules) {
  std::vector<std::vector<Symbol>> symbols;
  std::set<std::string> taken;
  std::map<std::string, std::size_t> owners;
  for (const Module& module : modules) {
    for (const auto& [name, kind] : symbols.emplace_back(list_symbols(module))) {
      if (kind != Symbol::Kind::internal) taken.insert(name);
      if (kind == Symbol::Kind::exported) owners.emplace(name, symbols.size() - 1);
    }
  }
  std::vector<Renaming> renamings(modules.size());
  for (std::size_t unit = 0; unit < modules.size(); ++unit) {
    for (const auto& [name, kind] : symbols[unit]) {
      if (kind == Symbol::Kind::common || kind == Symbol::Kind::wanted) continue;
      if (kind == Symbol::Kind::exported && owners.at(name) == unit) continue;
      std::string chosen = name;
      while (!taken.insert(chosen).second) chosen += "$u" + std::to_string(unit);
      if (chosen != name) renamings[unit][name] = chosen;
    }
  }
  return renamings;
}

void rename_symbols(Module& module, const Renaming& renaming) {
  const auto rename = [&](std::string& name) {
    if (const auto found = renaming.find(name); found != renaming.end()) name = found->second;
  };
  for (Variable& variable : module.variables) {
    rename(variable.name);
    for (Relocation& relocation : variable.relocations) rename(relocation.symbol);
  }
  for (Function& function : module.functions) {
    rename(function.name);
    for (Variable& variable : function.variables) rename(variable.name);
    for (Instruction& instruction : function.body) for_each_name(instruction, rename);
  }
}

/// Of the items with one name, the first definition stays.
template <class Item>
void move_items(std::vector<Item>& items, std::vector<Item>& merged) {
  std::map<std::string, std::size_t> places;
  for (const Item& item : merged) places.emplace(item.name, places.size());
  for (Item& item : items) {
    const auto [place, is_new] = places.emplace(item.name, merged.size());
    if (is_new) {
      merged.push_back(std::move(item));
    } else if (kind_of(merged[place->second]) == Symbol::Kind::wanted) {
      merged[place->second] = std::move(item);
    }
  }
}

}  // namespace

void merge_units(std::vector<Module> modules, Image& image) {
  image.renamed = choose_names(modules);
  for (std::size_t unit = 0; unit < modules.size(); ++unit) {
    Module& module = modules[unit];
    if (!image.renamed[unit].empty()) rename_symbols(module, image.renamed[unit]);
    move_items(module.variables, image.module.variables);
    move_items(module.functions, image.module.functions);
    if (is_newer(module.version, image.module.version)) image.module.version = module.version;
    if (is_newer(module.target, image.module.target)) image.module.target = module.target;
  }
}

}  // namespace smemlab::ptx
