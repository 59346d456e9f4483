#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "check/check.h"
#include "check/source_scopes.h"
#include "check/wording.h"
#include "source/includes.h"

namespace smemlab::check {
namespace {

using model::Id;
using model::no_id;
using model::Variable;

/// Whether `outer` is declared before `inner`. Another file's comes first only if it is included.
bool precedes(const ProgramIndex& program_index, const Variable& outer, const Variable& inner) {
  if (outer.declared == inner.declared) return !declares_inner_first(program_index, inner);
  if (outer.declared.file == inner.declared.file) return outer.declared < inner.declared;
  const model::Program& program = program_index.program();
  const std::string& path = program.files[outer.declared.file].path;
  return std::ranges::any_of(source::find_includes(program_index.tokens(inner.declared.file)),
                             [&](const source::Include& include) {
                               return std::filesystem::path(include.name).filename() ==
                                      std::filesystem::path(path).filename();
                             });
}

bool is_named_by_user(const Variable& variable) {
  return variable.declared.known() && !variable.name.empty() && variable.name != "this" &&
         !variable.name.starts_with("__");
}

model::Finding describe(const model::Program& program, Id inner_id, model::Location outer,
                        bool file_scope) {
  const Variable& inner = program.variables[inner_id];
  model::Finding finding{.locations = {inner.declared}, .variables = {inner_id}};
  finding.explain(model::Cause::name_declared_again,
                  {{"name", inner.name},
                   {"line", line_name(program, inner.declared, inner.declared)},
                   {"scope", file_scope ? "file-scope " : ""},
                   {"outer", line_name(program, outer, inner.declared)}});
  return finding;
}

std::vector<model::Finding> shadowed_variables(const ProgramIndex& program_index) {
  const model::Program& program = program_index.program();
  std::multimap<std::pair<Id, std::string_view>, Id> by_scope;
  for (Id id = 0; id < program.variables.size(); ++id) {
    const Variable& variable = program.variables[id];
    if (is_named_by_user(variable)) by_scope.insert({{variable.scope, variable.name}, id});
  }
  const auto hidden_by = [&](const Variable& inner) {
    for (Id scope = inner.scope; scope != no_id;) {
      scope = program.scopes[scope].parent;
      for (auto [at, end] = by_scope.equal_range({scope, inner.name}); at != end; ++at) {
        if (precedes(program_index, program.variables[at->second], inner)) return at->second;
      }
    }
    return no_id;
  };

  std::vector<model::Finding> findings;
  std::set<std::pair<model::Location, std::string_view>> reported;
  for (const auto& [key, id] : by_scope) {
    const Variable& inner = program.variables[id];
    if (inner.scope == no_id || reported.contains({inner.declared, inner.name})) continue;
    if (const Id outer = hidden_by(inner); outer != no_id) {
      const Variable& hidden = program.variables[outer];
      findings.push_back(describe(program, id, hidden.declared, hidden.scope == no_id));
      findings.back().variables.push_back(outer);
    } else if (const auto line = enclosing_declaration(program_index, inner)) {
      findings.push_back(describe(program, id, *line, false));
    } else {
      continue;
    }
    reported.emplace(inner.declared, inner.name);
  }
  return findings;
}

}  // namespace

const CheckDefinition shadowed_variable_check{.find_in_source = shadowed_variables};

}  // namespace smemlab::check
