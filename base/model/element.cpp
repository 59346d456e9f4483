#include "model/element.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/values.h"
#include "support/text.h"

namespace smemlab::model {
namespace {

/// A buffer or a shared array.
struct Named {
  std::string_view name;
  Space space = Space::global;
  std::uint64_t address = 0;
  std::uint64_t size = 0;
  Id type = no_id;
  bool is_parameter = false;  ///< so a pointer's type tells of what is at `address`
  const Buffer* buffer = nullptr;
};

std::vector<Named> named_in(const Program& program, const Launch& launch) {
  std::vector<Named> all;
  for (const Buffer& buffer : launch.buffers) {
    if (buffer.is_constant) continue;
    const std::string word = buffer.name.substr(0, buffer.name.find_first_of(".["));
    all.push_back(
        {buffer.name, Space::global, buffer.address, buffer.size, buffer.type,
         std::ranges::count(program.kernels[launch.kernel].parameters, word, &Parameter::name) > 0,
         &buffer});
  }
  for (const Placement& placed : launch.placements) {
    const SharedArray& array = program.arrays[placed.array];
    all.push_back({array.name, Space::shared, placed.offset, placed.size, array.type});
  }
  return all;
}

std::optional<std::uint64_t> take_subscript(std::string_view& text) {
  const std::size_t close = text.find(']');
  if (!text.starts_with('[') || close == std::string_view::npos) return std::nullopt;
  const auto index = parse_integer<std::uint32_t>(text.substr(1, close - 1));
  if (index) text.remove_prefix(close + 1);
  return index;
}

/// Also finds a member of an anonymous union or struct.
std::optional<Member> member_named(const Program& program, const Type& type,
                                   std::string_view name) {
  for (const Member& member : type.members) {
    if (member.name == name) return member;
    if (!member.name.empty() || member.type == no_id) continue;
    if (auto inner = member_named(program, program.types[member.type], name)) {
      inner->offset += member.offset;
      return inner;
    }
  }
  return std::nullopt;
}

/// Follows `path`, such as "[3].x", into a variable.
std::optional<Element> follow_path(const Program& program, const Named& named,
                                   std::string_view path) {
  Element element{fmt::format("{}{}", named.name, path), named.space, 0, named.type};
  for (bool outermost = true; !path.empty() && element.type != no_id; outermost = false) {
    const Type& type = program.types[element.type];
    if (type.kind == Type::Kind::array ||
        (outermost && named.is_parameter && type.kind == Type::Kind::pointer)) {
      const auto index = take_subscript(path);
      if (!index || type.element == no_id || (!outermost && *index >= type.count))
        return std::nullopt;
      element.address += *index * program.types[type.element].size;
      element.type = type.element;
      continue;
    }
    if (!path.starts_with('.')) return std::nullopt;
    const std::size_t end = std::min(path.find_first_of(".[", 1), path.size());
    const auto member =
        end == 1 ? std::nullopt : member_named(program, type, path.substr(1, end - 1));
    if (!member) return std::nullopt;
    element.address += member->offset;
    element.type = member->type;
    path.remove_prefix(end);
  }
  if (element.type == no_id || program.types[element.type].kind == Type::Kind::array ||
      (named.is_parameter && element.name == named.name))
    return std::nullopt;
  const std::vector<Field> first = fields(program, element.type, 1);
  if (first.empty() || element.address + first[0].offset + first[0].size > named.size)
    return std::nullopt;
  element.name += first[0].path;
  element.address += named.address + first[0].offset;
  element.type = first[0].type;
  element.size = first[0].size;
  return element;
}

/// A name with a row and a column for a buffer that has one dimension.
struct FlatName {
  Named buffer;
  std::uint64_t row = 0;
  std::uint64_t column = 0;
  std::string_view rest;
};

std::optional<FlatName> flat_name(const Program& program, const Launch& launch,
                                  std::string_view name) {
  for (const Named& named : named_in(program, launch)) {
    if (named.space != Space::global || !name.starts_with(named.name) || named.type == no_id)
      continue;
    std::string_view rest = name.substr(named.name.size());
    const auto row = take_subscript(rest);
    const auto column = take_subscript(rest);
    const Id cell = program.types[named.type].element;
    if (!row || !column || cell == no_id) continue;
    const Type& type = program.types[cell];
    if (type.kind != Type::Kind::array && type.kind != Type::Kind::pointer && type.size != 0)
      return FlatName{named, *row, *column, rest};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Element> find_element(const Program& program, const Launch& launch,
                                    std::string_view name) {
  for (const Named& named : named_in(program, launch)) {
    if (!name.starts_with(named.name)) continue;
    if (auto element = follow_path(program, named, name.substr(named.name.size()))) return element;
  }
  const auto flat = flat_name(program, launch, name);
  if (!flat) return std::nullopt;
  const std::uint64_t row_length = flat->buffer.buffer->row_length;
  if (flat->column >= row_length) return std::nullopt;
  auto element =
      follow_path(program, flat->buffer,
                  fmt::format("[{}]{}", (flat->row * row_length) + flat->column, flat->rest));
  if (element) element->row_length = row_length;
  return element;
}

const Buffer* buffer_named_by_row(const Program& program, const Launch& launch,
                                  std::string_view name) {
  const auto flat = flat_name(program, launch, name);
  return flat ? flat->buffer.buffer : nullptr;
}

void follow_stores(const Program& program, const Element& element, const Activity& activity,
                   std::optional<ElementStore>& last) {
  Position position = activity.start;
  for (const Event& event : activity.events) {
    ++position;
    if (!event.is_access() || event.kind == EventKind::load ||
        event.semantics.space != element.space)
      continue;
    activity.for_each_access(event, [&](const Access& access) {
      const std::uint64_t address = element.space == Space::global
                                        ? access.address.global()
                                        : static_cast<std::uint64_t>(access.address.offset());
      const std::uint64_t first = std::max(address, element.address);
      const std::uint64_t end = std::min(address + event.width, element.address + element.size);
      if (first >= end || address % event.width != 0) return;  // a misaligned store is dropped
      ElementStore store{
          {.position = position}, access.thread, program.locate(event.site, event.path)};
      if (last) store.pieces = std::move(last->pieces);
      store.pieces.resize(element.size);
      for (std::uint64_t at = first; at < end; ++at) {
        store.pieces[at - element.address] =
            access.value.empty() ? std::nullopt
                                 : std::optional(access.value.last(event.width)[at - address]);
      }
      if (std::ranges::count(store.pieces, std::optional<std::uint8_t>()) == 0) {
        for (const auto& byte : store.pieces) store.value.push_back(*byte);
      }
      last = std::move(store);
    });
  }
}

}  // namespace smemlab::model
