#include "check/program_index.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "model/values.h"

namespace smemlab::check {
namespace {

using model::Id;
using model::Location;

bool holds_padding(const model::Program& program, Id type) {
  type = model::element_type(program, type);
  if (type == model::no_id || program.types[type].kind != model::Type::Kind::structure) {
    return false;
  }
  std::uint64_t covered = 0;
  for (const model::Member& member : program.types[type].members) {
    if (holds_padding(program, member.type)) return true;
    if (member.type != model::no_id) covered += program.types[member.type].size;
  }
  return covered < program.types[type].size;
}

}  // namespace

ProgramIndex::ProgramIndex(const model::Program& program) : program_(program), lines_(1) {
  std::set<Location> known;
  for (const auto* sites : {&program.sites, &program.calls}) {
    for (const model::Site& site : *sites) {
      if (site.location.known()) known.insert(site.location);
    }
  }
  lines_.insert(lines_.end(), known.begin(), known.end());
  const auto number = [&](const model::Site& site) -> LineId {
    if (!site.location.known()) return 0;
    return std::lower_bound(lines_.begin() + 1, lines_.end(), site.location) - lines_.begin();
  };
  std::ranges::transform(program.sites, std::back_inserter(site_lines_), number);
  std::ranges::transform(program.calls, std::back_inserter(call_lines_), number);

  std::map<std::pair<Location, std::string_view>, Id> first;
  for (const model::SharedArray& array : program.arrays) {
    declarations_.push_back(
        first.try_emplace({array.declared, array.name}, declarations_.size()).first->second);
  }
  for (const model::SourceFile& file : program.files) tokens_.emplace_back(file.text);
  functions_.resize(lines_.size());
  for (const auto* sites : {&program.sites, &program.calls}) {
    for (const model::Site& site : *sites) {
      if (site.location.known() && site.scope != model::no_id)
        functions_[number(site)] = program.scopes[site.scope].function;
    }
  }
  for (Id type = 0; type < program.types.size(); ++type) {
    padded_.push_back(holds_padding(program, type));
    if (padded_.back() && program.types[type].kind == model::Type::Kind::structure) {
      padded_structs_.push_back(type);
    }
  }
}

}  // namespace smemlab::check
