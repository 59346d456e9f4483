#include "clang/debug/entries.h"

#include <dwarf.h>

#include <algorithm>
#include <set>
#include <utility>

#include "clang/debug/types.h"
#include "clang/front_end/source_edits.h"
#include "ptx/debug/names.h"

namespace smemlab::clang {
namespace {

using model::Id;

class EntryWriter {
 public:
  EntryWriter(const ir::Module& module, const Places& places)
      : module_(module), places_(places), types_(module, entries_) {}

  void note_global(const ir::Global& global, const std::map<std::string, std::string>& symbols) {
    const std::string& key = module_.node(global.expression).text("var");
    const ir::Node& variable = module_.node(key);
    if (variable.text("name").empty() || places_.of(key).line == 0) return;
    const bool is_witness = is_extern_witness(global.name);
    const std::string name(is_witness ? witnessed_name(variable.text("name"))
                                      : variable.text("name"));
    const ir::Global* meant = is_witness ? extern_array(name) : &global;
    if (meant == nullptr || !symbols.contains(meant->name)) return;
    const std::string& symbol = symbols.at(meant->name);
    const std::string& type = variable.text("type");
    statics_[variable.text("scope")].push_back(
        {meant->name,
         {.tag = DW_TAG_variable,
          .type = types_.of(is_witness ? module_.node(type).text("baseType") : type),
          .name = name,
          .symbol = symbol,
          .declared = places_.of(key),
          .is_shared = meant->space == ir::Global::shared_space}});
  }

  void add_function(const FunctionMap& function) {
    if (places_.of(function.subprogram).line == 0) return;
    const ir::Node& subprogram = module_.node(function.subprogram);
    scopes_ = {{function.subprogram, add_entry(entries_, 0,
                                               {.tag = DW_TAG_subprogram,
                                                .name = name_of(subprogram),
                                                .declared = places_.of(function.subprogram),
                                                .begin = function.runs.front().label,
                                                .end = function.runs.back().label})}};
    for (auto& [scope, entry] : variables_of(function))
      add_entry(entries_, scope_entry(scope, function), std::move(entry));
    for (std::size_t run = 0; run + 1 < function.runs.size(); ++run) {
      for (std::string scope = function.runs[run].scope; is_block(scope); scope = outer(scope)) {
        const auto made = scopes_.find(scope);
        if (made == scopes_.end()) continue;
        ptx::Entry& block = entries_[made->second];
        if (block.begin.empty()) block.begin = function.runs[run].label;
        block.end = function.runs[run + 1].label;
      }
    }
  }

  /// The variables that no function has taken are at file scope.
  std::vector<ptx::Entry> finish() {
    for (auto& [scope, variables] : statics_) {
      for (auto& [name, entry] : variables) add_entry(entries_, 0, std::move(entry));
    }
    return std::move(entries_);
  }

 private:
  using Keyed = std::vector<std::pair<std::string, ptx::Entry>>;

  /// Null if no code uses it.
  [[nodiscard]] const ir::Global* extern_array(const std::string& name) const {
    const auto found = std::ranges::find_if(module_.globals, [&](const ir::Global& global) {
      return !global.initial && ("::" + ptx::demangle(global.name)).ends_with("::" + name);
    });
    return found == module_.globals.end() ? nullptr : &*found;
  }

  [[nodiscard]] bool is_block(const std::string& scope) const {
    return module_.node(scope).kind.starts_with("DILexicalBlock");
  }
  [[nodiscard]] const std::string& outer(const std::string& scope) const {
    return module_.node(scope).text("scope");
  }

  /// With their scopes, in the order of the source.
  Keyed variables_of(const FunctionMap& function) {
    Keyed variables;
    for (const FunctionMap::Local& local : function.locals) {
      const ir::Node& node = module_.node(local.variable);
      const bool is_parameter = node.number("arg") != 0;
      variables.push_back(
          {node.text("scope"),
           {.tag = static_cast<unsigned>(is_parameter ? DW_TAG_formal_parameter : DW_TAG_variable),
            .type = types_.of(node.text("type")),
            .name = node.text("name"),
            .declared = places_.of(local.variable),
            .bindings = local.bindings}});
    }
    // Clang gives a static variable its function's scope. Its own is the innermost around a use
    // that opens before the declaration.
    for (auto& [name, entry] : std::exchange(statics_[function.subprogram], {})) {
      const auto use = function.first_uses.find(name);
      std::string scope = use == function.first_uses.end() ? function.subprogram : use->second;
      while (is_block(scope) && places_.of(scope).line >= entry.declared.line) scope = outer(scope);
      variables.emplace_back(scope, std::move(entry));
    }
    std::ranges::stable_sort(variables, {}, [](const auto& variable) {
      return variable.second.tag == DW_TAG_variable ? variable.second.declared.line : 0;
    });
    declaring_.clear();
    for (const auto& [scope, entry] : variables) declaring_.insert(scope);
    return variables;
  }

  /// A block that declares nothing gets no entry.
  Id scope_entry(const std::string& scope, const FunctionMap& function) {
    if (!is_block(scope)) return scopes_.at(function.subprogram);
    if (const auto made = scopes_.find(scope); made != scopes_.end()) return made->second;
    const Id parent = scope_entry(outer(scope), function);
    if (!declaring_.contains(scope)) return parent;
    return scopes_[scope] = add_entry(entries_, parent, {.tag = DW_TAG_lexical_block});
  }

  const ir::Module& module_;
  const Places& places_;
  std::vector<ptx::Entry> entries_{{.tag = DW_TAG_compile_unit}};
  TypeEntries types_;
  std::map<std::string, Keyed> statics_;  ///< by scope, with the names of their globals
  // Of the function in hand.
  std::map<std::string, Id> scopes_;
  std::set<std::string> declaring_;
};

}  // namespace

std::vector<ptx::Entry> debug_entries(const ir::Module& module, const Places& places,
                                      const std::map<std::string, std::string>& symbols,
                                      std::span<const FunctionMap> functions) {
  EntryWriter writer(module, places);
  for (const ir::Global& global : module.globals) writer.note_global(global, symbols);
  for (const FunctionMap& function : functions) writer.add_function(function);
  return writer.finish();
}

}  // namespace smemlab::clang
