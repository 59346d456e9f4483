#include "check/unset_variables.h"

#include <fmt/format.h>

#include "model/values.h"

namespace smemlab::check {

void report_unset_variable(const model::BadValue& value, BlockLog& log) {
  const LineId line = log.facts().program_index.line(value.site, value.path);
  log.add({model::FindingKind::uninitialized_read, line, line, model::no_id, unset_variant}, 1,
          [&](Occurrences& first) {
            first.part = part_of(value, line);
            first.origin = value;
            if (value.variable != model::no_id)
              first.element.variable =
                  log.facts().program_index.program().variables[value.variable].name;
          });
}

void describe_unset_variable(const Wording& words, model::Finding& finding) {
  const model::BadValue& value = *words.occurrences().origin;
  finding.explain(model::Cause::variable_never_set, {{"variable", "a variable"}, {"declared", ""}});
  if (value.variable == model::no_id) return;
  const model::Variable& variable = words.program().variables[value.variable];
  const model::Type& type = words.program().types[variable.type];

  const bool is_compound =
      type.kind == model::Type::Kind::array || type.kind == model::Type::Kind::structure;
  const std::string name = is_compound
                               ? model::element_name(words.program(), variable.name, variable.type,
                                                     static_cast<std::int64_t>(value.place), 1)
                               : variable.name;
  finding.facts["variable"] = fmt::format("`{}`", name);
  finding.facts["declared"] = fmt::format(" ({})", words.line(variable.declared));
}

}  // namespace smemlab::check
