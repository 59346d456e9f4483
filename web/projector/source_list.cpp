#include "projector/source_list.h"

#include <fmt/format.h>

#include <set>

#include "replay/flow/explanation.h"
#include "scene/wording.h"

namespace smemlab::web {
namespace {

std::string note_on(const replay::Side& side, const replay::Flow::Access& read) {
  using Kind = replay::Harm::Kind;
  const replay::Flow& flow = side.flow();
  if (read.harm.kind == Kind::outside) return " (outside its array)";
  if (read.harm.kind == Kind::misaligned) return " (misaligned)";
  if (read.writer == replay::no_access)
    return read.harm.kind == Kind::unwritten ? " (never written)" : "";
  return fmt::format(" ({}, {})", scene::thread_text(side, flow[read.writer].thread),
                     scene::line_text(flow.location_of(read.writer)));
}

}  // namespace

nlohmann::json source_list(const replay::Side& side, model::AccessId access) {
  const replay::Flow& flow = side.flow();
  nlohmann::json list = nlohmann::json::array();
  if (!flow.has_sources() || flow[access].kind == model::EventKind::load) return list;
  std::set<std::string> listed;
  for (const model::AccessId load : flow.sources(access)) {
    const replay::Flow::Access& read = flow[load];
    const std::string text = fmt::format("{} = {}{}", flow.name_of(load),
                                         replay::read_text(side, load), note_on(side, read));
    if (listed.insert(text).second)
      list.push_back(
          {{"text", text}, {"access", read.writer != replay::no_access ? read.writer : load}});
  }
  return list;
}

}  // namespace smemlab::web
