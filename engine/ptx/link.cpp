#include "ptx/link.h"

#include <utility>

#include "ptx/debug/borrow.h"
#include "ptx/debug/names.h"
#include "ptx/lowering/lowering.h"
#include "ptx/passes/flow.h"
#include "ptx/passes/passes.h"

namespace smemlab::ptx {
namespace {

/// Gives every kernel and shared variable of a module a declaration. Internal names hold a hash
/// that may differ between two builds of one file, so a symbol is also looked for as C++ writes it.
Declarations declare_symbols(Module& module, const Declarations& known) {
  std::map<std::string, const Declaration*> demangled;
  Declarations result;
  const auto declare = [&](const std::string& symbol) {
    if (const auto found = known.find(symbol); found != known.end()) {
      result.insert(*found);
      return;
    }
    if (demangled.empty()) {
      for (const auto& [other, declaration] : known) demangled[demangle(other)] = &declaration;
    }
    const auto found = demangled.find(demangle(symbol));
    result[symbol] = found != demangled.end() ? *found->second : Declaration{source_name(symbol)};
  };
  for (const Variable* variable : shared_variables(module)) declare(variable->name);
  for (const Variable& variable : module.variables) {
    if (known.contains(variable.name)) declare(variable.name);
  }
  for (const Function& function : module.functions) {
    if (function.is_kernel) declare(function.name);
  }
  return result;
}

/// Reads one unit, and gives its instructions their sites.
std::pair<Module, Declarations> prepare(const Unit& unit, Sources& sources,
                                        model::Program& program) {
  Module module = parse(unit.ptx);
  const FileTable files = sources.add(module);
  if (!unit.optimised_ptx.empty()) {
    fuse_vectors(module, parse(unit.optimised_ptx), sources);
  } else if (!module.entries.empty()) {  // from a browser's compiler, which has no optimiser
    fuse_aligned(module, files);
  }
  if (!unit.is_plain) lower(module);
  Declarations known = read_declarations(module, sources, program);
  assign_sites(module, known, files, program);
  if (!unit.debug_ptx.empty())
    borrow_declarations(module, parse(unit.debug_ptx), sources, program, known);
  Declarations declarations = declare_symbols(module, known);
  return {std::move(module), std::move(declarations)};
}

}  // namespace

Image link(std::span<const Unit> units, const SourceLookup& find_source) {
  Image image;
  Sources sources(find_source, image.program.files);
  std::vector<Module> modules(units.size());
  std::vector<Declarations> declared(units.size());
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (units[i].ptx.empty()) continue;
    std::tie(modules[i], declared[i]) = prepare(units[i], sources, image.program);
  }
  merge_units(std::move(modules), image);

  Declarations declarations;
  for (std::size_t i = 0; i < units.size(); ++i) {
    for (auto& [symbol, declaration] : declared[i]) {
      const auto renamed = image.renamed[i].find(symbol);
      declarations.emplace(renamed == image.renamed[i].end() ? symbol : renamed->second,
                           std::move(declaration));
    }
  }
  redirect_grid_workspace(image.module);
  split_dynamic_arrays(image, declarations, sources);
  assign_arrays(image, declarations);
  note_results(image);
  for (const Variable& variable : image.module.variables) {
    const auto found = declarations.find(variable.name);
    if (variable.space != Space::shared && found != declarations.end() &&
        found->second.variable != model::no_id) {
      image.symbol_variables[variable.name] = found->second.variable;
    }
  }
  if (std::ranges::none_of(units, [](const Unit& unit) { return unit.is_optimised; })) {
    std::vector<source::Tokens> tokens;
    tokens.reserve(image.program.files.size());
    for (const model::SourceFile& file : image.program.files) tokens.emplace_back(file.text);
    note_bit_fields(image);
    mark_subscripts(image, declarations, tokens);
    mark_bypasses(image);
  }
  redirect_managed(image);
  return image;
}

}  // namespace smemlab::ptx
