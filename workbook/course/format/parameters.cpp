#include <fmt/format.h>

#include <algorithm>

#include "course/format/lesson_file.h"

namespace smemlab::course {
namespace {

void read_choices(const Table& table, Parameter& parameter) {
  if (table.has("min") || table.has("max") || table.has("step")) {
    table.complain("choices", "a parameter has either `choices` or a range");
  }
  const Toml* list = table.find("choices", Toml::Kind::list);
  if (list == nullptr) return;
  for (const Toml& item : list->items) {
    if (item.kind == Toml::Kind::table) {
      const Table choice(item, {"label", "value"}, {}, table.mistakes());
      parameter.choices.push_back({choice.text("label"), choice.integer("value")});
    } else if (table.expect(item, Toml::Kind::integer)) {
      parameter.choices.push_back({std::to_string(item.number), item.number});
    }
  }
  if (parameter.choices.empty()) {
    table.complain("choices", "`choices` is empty");
    return;
  }
  const auto [least, most] = std::ranges::minmax(parameter.choices, {}, &Choice::value);
  parameter.min = least.value;
  parameter.max = most.value;
}

void read_range(const Table& table, Parameter& parameter) {
  if (!table.has("min") || !table.has("max")) {
    table.complain("", "a parameter needs `min` and `max`, or `choices`");
  }
  parameter.min = table.integer("min", parameter.initial);
  parameter.max = table.integer("max", parameter.initial);
  parameter.step = table.integer("step", 1);
  if (parameter.step < 1) {
    table.complain("step", "`step` must be at least 1");
    parameter.step = 1;
  }
  if (parameter.max < parameter.min) {
    table.complain("max", "`max` is less than `min`");
    parameter.max = parameter.min;
  }
  if (!parameter.allows(parameter.max)) {
    table.complain("max", "`max` is not a whole number of steps from `min`");
  }
}

Parameter read_parameter(const Table& table) {
  Parameter parameter{.name = table.text("name"),
                      .label = table.text("label"),
                      .define = table.text("define"),
                      .initial = table.integer("default")};
  for (const auto& [key, word] :
       {std::pair{"name", parameter.name}, {"define", parameter.define}}) {
    if (word.empty() || is_identifier(word)) continue;
    table.complain(key, fmt::format("`{}` may hold only letters, digits and underscores", key));
  }
  if (table.has("choices")) {
    read_choices(table, parameter);
  } else {
    read_range(table, parameter);
  }
  if (table.has("default")) check_allowed(table, "default", parameter, parameter.initial);
  return parameter;
}

}  // namespace

std::vector<Parameter> read_parameters(const Table& front_matter) {
  std::vector<Parameter> parameters;
  for (const Toml* item : front_matter.list("parameter", Toml::Kind::table)) {
    const Table table(*item, {"name", "label", "default"},
                      {"min", "max", "step", "choices", "define"}, front_matter.mistakes());
    Parameter parameter = read_parameter(table);
    if (std::ranges::find(parameters, parameter.name, &Parameter::name) != parameters.end()) {
      table.complain("name", fmt::format("there is already a parameter `{}`", parameter.name));
    }
    parameters.push_back(std::move(parameter));
  }
  return parameters;
}

}  // namespace smemlab::course
