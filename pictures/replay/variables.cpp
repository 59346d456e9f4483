#include "replay/variables.h"

#include <algorithm>
#include <bit>
#include <ranges>

#include "model/values.h"
#include "replay/block_index.h"
#include "replay/block_state.h"

namespace smemlab::replay {
namespace {

using model::Id;
using model::no_id;

/// A scope and those around it, outermost first.
std::vector<Id> enclosing(const model::Program& program, Id scope) {
  std::vector<Id> scopes;
  for (; scope != no_id; scope = program.scopes[scope].parent) scopes.insert(scopes.begin(), scope);
  return scopes;
}

/// Whether the side has stepped to the end of one of the thread's source lines.
bool stands_at_line(const Side& side, std::uint32_t thread) {
  if (!side.line_step) return false;
  const model::LineStep& line = side.block()->replay.lines[*side.line_step];
  return line.warp == thread / model::warp_size && has_thread(line.lanes, thread);
}

std::string pointer_text(const Side& side, const model::Type& type, std::uint64_t bits) {
  const auto address = std::bit_cast<model::MemoryAddress>(bits);
  const model::Placement* placement = side.launch()->placement(address.origin());
  if (placement == nullptr) return "shared byte " + std::to_string(address.offset());
  const model::Program& program = side.program();
  const model::SharedArray& array = program.arrays[placement->array];
  const unsigned width = type.element == no_id ? 1 : program.types[type.element].size;
  return "&" + model::element_name(program, array.name, array.type,
                                   address.offset() - placement->offset, width);
}

std::optional<std::string> field_text(const Side& side, std::uint32_t thread, Id variable,
                                      const model::Field& field, model::Position event) {
  const unsigned within = field.offset % 8;
  if (field.offset >= model::max_sampled_bytes || within + field.size > 8) return std::nullopt;
  const SampleIndex& samples = side.index().samples();
  const model::Replay& replay = side.block()->replay;
  const unsigned piece = field.offset - within;
  const model::Sample* sample =
      !stands_at_line(side, thread)
          ? samples.find(thread, variable, piece, event)
          : samples.find_before_line(
                thread, variable, piece, replay.sample_steps,
                line_step_beside(replay, thread, side.line_step, Direction::forward)
                    .value_or(UINT32_MAX));
  if (sample == nullptr) return std::nullopt;
  const model::Program& program = side.program();
  if (sample->points_to_shared) return pointer_text(side, program.types[field.type], sample->bits);
  const auto bytes = std::bit_cast<std::array<std::uint8_t, 8>>(sample->bits);
  return model::format_value(program, field.type, std::span(bytes).subspan(within, field.size));
}

/// A `__shared__` variable has no samples: its value is in the block's memory.
std::optional<std::string> shared_value(const Side& side, Id array) {
  const model::Placement* placement = side.launch()->placement(array);
  if (placement == nullptr || side.program().arrays[array].dynamic) return std::nullopt;
  return model::format_value(side.program(), side.program().arrays[array].type,
                             side.state().bytes({placement->offset, placement->size}));
}

std::optional<std::string> value_at(const Side& side, std::uint32_t thread, Id variable,
                                    model::Position event) {
  const Id array = shared_array_of(side.program(), variable);
  if (array != no_id) return shared_value(side, array);
  constexpr std::size_t most = 16;
  const auto fields =
      model::fields(side.program(), side.program().variables[variable].type, most + 1);
  std::string text;
  bool any = false;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const auto part = field_text(side, thread, variable, fields[i], event);
    any = any || part.has_value();
    text += (i == 0 ? "" : ", ") + (i == most ? "..." : part.value_or("?"));
  }
  if (!any) return std::nullopt;
  return fields.size() == 1 && fields[0].path.empty() ? text : "{" + text + "}";
}

/// At the thread's latest event.
std::optional<std::string> value_of(const Side& side, std::uint32_t thread, Id variable) {
  const auto event = side.index().event_of(thread, side.point().position);
  return event ? value_at(side, thread, variable, *event) : std::nullopt;
}

/// Links each variable of one function's scopes with the nearest outer one of its name.
void link_hidden(const model::Program& program, std::span<ScopeLocals> scopes,
                 std::vector<Local>& file_scope) {
  std::vector<Local*> outer;
  for (ScopeLocals& scope : scopes) {
    for (Local& local : scope.locals) {
      const std::string& name = program.variables[local.variable].name;
      const auto same = std::find_if(outer.rbegin(), outer.rend(), [&](const Local* other) {
        return program.variables[other->variable].name == name;
      });
      const auto global = std::ranges::find_if(program.variables, [&](const auto& other) {
        return other.scope == no_id && other.name == name;
      });
      if (same != outer.rend()) {
        local.hides = (*same)->variable;
        (*same)->hidden_by = local.variable;
      } else if (global != program.variables.end()) {
        local.hides = static_cast<Id>(global - program.variables.begin());
        file_scope.push_back({.variable = local.hides, .hidden_by = local.variable});
      }
      outer.push_back(&local);
    }
  }
}

std::vector<Local> declared_in(const Side& side, std::uint32_t thread, Id scope,
                               model::Location here, model::Position event) {
  const std::vector<model::Variable>& variables = side.program().variables;
  std::vector<Local> locals;
  for (Id id = 0; id < variables.size(); ++id) {
    const model::Variable& variable = variables[id];
    if (variable.scope != scope) continue;
    if (variable.declared.file == here.file && variable.declared.line > here.line) continue;
    locals.push_back({id, value_at(side, thread, id, event)});
  }
  std::ranges::stable_sort(locals, {},
                           [&](const Local& local) { return variables[local.variable].declared; });
  return locals;
}

}  // namespace

bool in_scope(const model::Program& program, Id variable, const model::Event& event) {
  const model::Variable& declaration = program.variables[variable];
  for (const model::Site& frame : program.stack(event.site, event.path)) {
    for (Id scope = frame.scope; scope != no_id; scope = program.scopes[scope].parent) {
      if (scope == declaration.scope && declaration.declared.line <= frame.location.line)
        return true;
    }
  }
  return declaration.scope == no_id;
}

Id shared_array_of(const model::Program& program, Id variable) {
  const model::Variable& declaration = program.variables[variable];
  const auto found = std::ranges::find_if(program.arrays, [&](const model::SharedArray& array) {
    return array.declared == declaration.declared && array.name == declaration.name;
  });
  return found == program.arrays.end() ? no_id : static_cast<Id>(found - program.arrays.begin());
}

ThreadLocals locals_of(const Side& side, std::uint32_t thread) {
  const model::Program& program = side.program();
  const auto index = side.index().event_of(thread, side.point().position);
  if (!index) return {};
  model::Event event = side.block()->activity.events[*index];
  if (stands_at_line(side, thread)) {
    event.site = side.block()->replay.lines[*side.line_step].site;
    event.path = side.block()->replay.lines[*side.line_step].path;
  }
  ThreadLocals result{program.locate(event.site, event.path),
                      *index < side.point().position || stands_at_line(side, thread),
                      {}};
  std::vector<Local> file_scope;
  const std::vector<model::Site> frames = program.stack(event.site, event.path);
  for (const auto& frame : std::views::reverse(frames)) {
    const std::size_t first = result.scopes.size();
    for (const Id scope : enclosing(program, frame.scope)) {
      std::vector<Local> locals = declared_in(side, thread, scope, frame.location, *index);
      if (locals.empty()) continue;
      const auto depth = static_cast<unsigned>(result.scopes.size() - first);
      result.scopes.push_back({program.scopes[scope].function, depth, std::move(locals)});
    }
    link_hidden(program, std::span(result.scopes).subspan(first), file_scope);
  }
  for (Local& local : file_scope) local.value = value_at(side, thread, local.variable, *index);
  if (!file_scope.empty()) result.scopes.insert(result.scopes.begin(), {"", 0, file_scope});
  return result;
}

std::optional<std::uint32_t> holder_of(const Side& side, std::uint32_t thread, Id variable) {
  if (side.block() == nullptr) return std::nullopt;
  const auto holds = [&](std::uint32_t candidate) {
    return side.index().samples().find(candidate, variable, 0, side.block()->activity.end()) !=
           nullptr;
  };
  if (holds(thread)) return thread;
  const auto watched = side.index().samples().threads();
  const auto other = std::ranges::find_if(watched, holds);
  return other == watched.end() ? std::nullopt : std::optional(*other);
}

ShadowPair shadow_pair(const Side& side, std::uint32_t thread, Id inner, Id outer) {
  thread = holder_of(side, thread, inner).value_or(thread);
  const auto event = side.index().event_of(thread, side.point().position);
  return {thread,
          {.variable = inner, .value = value_of(side, thread, inner), .hides = outer},
          {.variable = outer, .value = value_of(side, thread, outer), .hidden_by = inner},
          event && in_scope(side.program(), inner, side.block()->activity.events[*event])};
}

}  // namespace smemlab::replay
