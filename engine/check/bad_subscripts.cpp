#include "check/bad_subscripts.h"

#include <cstring>

#include "support/text.h"

namespace smemlab::check {
namespace {

struct SubscriptDetail {
  std::string name;
  model::Id type = model::no_id;
  model::Location declared;
  std::array<std::int32_t, 4> subscripts{};
};

}  // namespace

bool is_bad_subscript(const Occurrences& occurrences) {
  return occurrences.detail.type() == typeid(SubscriptDetail);
}

void report_bad_subscript(const model::Activity& activity, const model::Event& event,
                          model::Position position, BlockLog& log) {
  const ProgramIndex& program_index = log.facts().program_index;
  const LineId line = program_index.line(event.site, event.path);
  const model::Id id = activity.addresses[event.first_address].origin();
  const bool shared = event.semantics.space == model::Space::shared;
  const Key key{model::FindingKind::out_of_bounds, line, line,
                shared ? program_index.declaration(id) : model::no_id,
                shared ? shared_subscript_variant : other_subscript_variant};
  log.add(key, event.lane_count(), [&](Occurrences& first) {
    const auto detail_of = [](const auto& declared) {
      return SubscriptDetail{declared.name, declared.type, declared.declared};
    };
    const model::Program& program = program_index.program();
    SubscriptDetail detail =
        shared ? detail_of(program.arrays[id]) : detail_of(program.variables[id]);
    std::memcpy(detail.subscripts.data(), &activity.values[event.first_value],
                sizeof detail.subscripts);
    first.part = {
        .event = position,
        .address = {shared ? id : model::no_id, 0},
        .line = line,
        .thread =
            static_cast<std::uint16_t>((event.warp * model::warp_size) + lowest_lane(event.lanes)),
        .kind = event.semantics.number != 0 ? model::EventKind::store : model::EventKind::load,
        .space = event.semantics.space};
    first.detail = std::move(detail);
  });
}

void describe_bad_subscript(const Wording& words, model::Finding& finding) {
  const auto& [name, type, declared, subscripts] =
      std::any_cast<const SubscriptDetail&>(words.occurrences().detail);
  const std::vector<model::Type>& types = words.program().types;
  std::string element = name;
  std::optional<std::pair<std::int32_t, std::uint32_t>> bad;  // the subscript and its dimension
  bool within_row = false;
  model::Id level = type;
  for (const std::int32_t subscript : subscripts) {
    if (level == model::no_id || types[level].kind != model::Type::Kind::array) break;
    element += fmt::format("[{}]", subscript);
    if (types[level].count != 0 && static_cast<std::uint32_t>(subscript) >= types[level].count) {
      bad = {subscript, types[level].count};
      within_row = level != type;
    }
    level = types[level].element;
  }
  const auto [subscript, count] = bad.value_or(std::pair(0, 1U));
  finding.explain(
      subscript < 0 ? model::Cause::subscript_below_zero : model::Cause::subscript_too_large,
      {{"element", fmt::format("`{}`", element)},
       {"name", name},
       {"type", types[type].name},
       {"declared", words.line(declared)},
       {"count", fmt::to_string(count)},
       {"last", fmt::to_string(count - 1)},
       {"other_row", within_row ? "; it lands in another row" : ""}});
}

}  // namespace smemlab::check
