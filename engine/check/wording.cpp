#include "check/wording.h"

#include <fmt/format.h>

#include "model/values.h"

namespace smemlab::check {
namespace {

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace

std::string verb(model::EventKind kind) {
  if (kind == model::EventKind::atomic) return "atomically updates";
  return kind == model::EventKind::store ? "writes" : "reads";
}

std::string line_name(const model::Program& program, model::Location location,
                      model::Location from) {
  if (!location.known()) return "an unknown line";
  if (location.file == from.file) return fmt::format("line {}", location.line);
  return fmt::format("line {} of {}", location.line, file_name(program.files[location.file].path));
}

const model::SharedArray* Wording::array(const Part& part) const {
  const model::Id origin = part.address.origin();
  return origin == model::no_id ? nullptr : &program().arrays[origin];
}

std::string Wording::array_name(const Part& part) const {
  return array(part) == nullptr ? "shared memory" : fmt::format("`{}`", array(part)->name);
}

std::optional<Pointers::Pointer> Wording::pointer(const Part& part) const {
  const model::SharedArray* through = array(part);
  if (through == nullptr || program_index_.mentions(location(part), through->name))
    return std::nullopt;
  if (!through->dynamic && through->size <= part.width) return std::nullopt;
  auto found = facts_.pointers.named_at(location(part), part.address);
  // A helper's parameter says less than the name of the array that was passed for it.
  if (found && !through->dynamic && found->offset == facts_.extent(part.address.origin()).begin &&
      program().types[found->variable->type].element ==
          model::element_type(program(), through->type)) {
    found.reset();
  }
  return found;
}

const ElementName& Wording::name_outside_shared(const Part& part) const {
  const Part& later = occurrences_.part;
  const bool is_later = !part.block && part.event == later.event && part.thread == later.thread;
  return is_later ? occurrences_.element : occurrences_.earlier_element;
}

std::string Wording::variable(const Part& part) const {
  if (part.space != model::Space::shared) return name_outside_shared(part).variable;
  if (const auto named = pointer(part)) return named->variable->name;
  return array(part) == nullptr ? "" : array(part)->name;
}

std::string Wording::element(const Part& part) const {
  if (part.space != model::Space::shared) return name_outside_shared(part).text;
  const model::SharedArray* through = array(part);
  const std::int64_t offset = part.address.offset();
  if (through == nullptr) return fmt::format("byte {} of shared memory", offset);
  if (const auto named = pointer(part)) {
    return fmt::format("`{}`",
                       unwrapped_name(program(), named->variable->name, named->variable->type,
                                      offset - named->offset, part.width));
  }
  const std::int64_t within = offset - facts_.extent(part.address.origin()).begin;
  if (through->type != model::no_id) {
    const model::Type& type = program().types[through->type];
    if (type.kind != model::Type::Kind::array && (within < 0 || within >= type.size)) {
      return fmt::format("byte {} of `{}`", within, through->name);
    }
    if (type.kind == model::Type::Kind::pointer) return array_name(part);
  }
  return fmt::format("`{}`",
                     unwrapped_name(program(), through->name, through->type, within, part.width));
}

std::string Wording::thread(const Part& part) const {
  const std::string name = "thread " + model::index_name(facts_.launch.block, part.thread);
  return !has_two_blocks()
             ? name
             : name + " of block " +
                   model::index_name(facts_.launch.grid, part.block.value_or(occurrences_.block));
}

std::string Wording::line(model::Location place) const {
  return line_name(program(), place, location(occurrences_.part));
}

std::string Wording::action(const Part& part) const {
  return fmt::format("{} {} {} ({})", thread(part), verb(part.kind), element(part), line(part));
}

std::string Wording::where() const {
  const model::Launch& launch = facts_.launch;
  const std::string block = model::index_name(launch.grid, occurrences_.block);
  if (launch.index == 0)
    return occurrences_.block == 0 || has_two_blocks() ? "" : fmt::format("in block {}, ", block);
  if (launch.grid.count() == 1 || has_two_blocks())
    return fmt::format("in launch {}, ", launch.index + 1);
  return fmt::format("in block {} of launch {}, ", block, launch.index + 1);
}

model::Facts Wording::common_facts() const {
  const Part& part = occurrences_.part;
  model::Facts facts{{"where", where()},         {"action", action(part)},
                     {"thread", thread(part)},   {"verb", verb(part.kind)},
                     {"element", element(part)}, {"line", line(part)},
                     {"array", array_name(part)}};
  if (array(part) != nullptr) facts["declared"] = line(array(part)->declared);
  if (const auto& value = occurrences_.origin) {
    constexpr std::array uses{"is used", "is stored", "is used in an address", "decides a branch",
                              "is printed"};
    facts["use"] = uses.at(static_cast<std::size_t>(value->use));
    facts["use_line"] = line(program().locate(value->use_site, value->use_path));
  }
  return facts;
}

bool Wording::is_extern_pointer(const Part& part, model::Facts& facts) const {
  const model::SharedArray* through = array(part);
  if (through == nullptr || through->type == model::no_id) return false;
  // The compiler makes such a declaration a static variable, so only the text says `extern`.
  if (!program_index_.mentions(through->declared, "extern")) return false;
  const model::Type& type = program().types[through->type];
  if (type.kind != model::Type::Kind::pointer || type.element == model::no_id) return false;
  facts["pointer_type"] = type.name;
  facts["name"] = through->name;
  facts["type"] = program().types[type.element].name;
  return true;
}

}  // namespace smemlab::check
