#include "replay/alignment.h"

#include <algorithm>
#include <unordered_map>

#include "source/diff/line_diff.h"
#include "support/text.h"

namespace smemlab::replay {
namespace {

using model::Position;

/// The key of an event that no view shows, and that so matches nothing.
constexpr std::uint64_t hidden = ~std::uint64_t{0};

/// The files with device code in them, joined. Their names may differ between the two runs.
std::string device_text(const model::Program& program, std::vector<std::size_t>& first_lines) {
  std::vector<bool> used(program.files.size());
  for (const auto* sites : {&program.sites, &program.calls}) {
    for (const model::Site& site : *sites) {
      if (site.location.known()) used[site.location.file] = true;
    }
  }
  std::string text;
  first_lines = {0};
  for (std::size_t file = 0; file < used.size(); ++file) {
    const auto lines = split_lines(used[file] ? std::string_view(program.files[file].text) : "");
    for (const std::string_view line : lines) text.append(line).push_back('\n');
    first_lines.push_back(first_lines.back() + lines.size());
  }
  return text;
}

const model::Block* nearest_block(const model::Trace& trace, const model::Moment& moment) {
  const auto gap = [](std::uint64_t a, std::uint64_t b) { return std::max(a, b) - std::min(a, b); };
  const auto found = std::ranges::min_element(trace.blocks, {}, [&](const model::Block& block) {
    return std::pair(gap(block.launch, moment.launch), gap(block.index, moment.block));
  });
  return found == trace.blocks.end() ? nullptr : &*found;
}

}  // namespace

Alignment::Alignment(std::shared_ptr<const model::Trace> first,
                     std::shared_ptr<const model::Trace> second)
    : runs_{Run{std::move(first)}, Run{std::move(second)}} {
  auto& [left, right] = runs_;
  const source::Matching lines =
      source::match_lines(device_text(left.trace->program, left.first_lines),
                          device_text(right.trace->program, right.first_lines));
  // The nth common line is group 2n, and the change that follows it group 2n + 1.
  const auto number = [](const std::vector<std::size_t>& partners, Run& run) {
    std::uint32_t common = 0;
    for (const std::size_t partner : partners) {
      run.line_groups.push_back(partner == source::unmatched ? (2 * common) + 1 : 2 * ++common);
    }
  };
  number(lines.left, left);
  number(lines.right, right);
}

std::uint32_t Alignment::Run::group(model::Location location) const {
  if (!location.known() || location.line == 0) return 0;
  const std::size_t line = first_lines[location.file] + location.line - 1;
  return line < first_lines[location.file + 1] ? line_groups[line] : 0;
}

bool Alignment::same_line(model::Location first, model::Location second) const {
  return runs_[0].group(first) != 0 && runs_[0].group(first) == runs_[1].group(second);
}

void Alignment::Run::open(const model::Block& next) {
  block = &next;
  keys.clear();
  events.clear();
  for (const model::Event& event : next.activity.events) {
    const std::uint64_t line = group(trace->program.locate(event.site, event.path));
    const unsigned warp = event.kind == model::EventKind::release ? 0 : event.warp;
    // Stores and atomics match each other, since a fix may turn one into the other.
    const model::EventKind kind = event.writes() ? model::EventKind::store : event.kind;
    keys.push_back((line << 16) | (warp << 8) | static_cast<unsigned>(kind));
    if (!event.is_shown()) keys.back() = hidden;
    if (event.is_shown()) events[keys.back()].push_back(keys.size() - 1);
  }
}

std::span<const std::uint32_t> Alignment::Run::events_in(std::size_t stretch, Key key) const {
  const auto found = events.find(key);
  if (found == events.end()) return {};
  return {std::ranges::lower_bound(found->second, anchors[stretch]),
          std::ranges::lower_bound(found->second, anchors[stretch + 1])};
}

void Alignment::pair_barriers() {
  auto& [left, right] = runs_;
  const auto is_release = [](const Run& run, Position index) {
    return run.block->activity.events[index].kind == model::EventKind::release;
  };
  std::unordered_map<Key, std::vector<Position>> waiting;  // the next one last
  for (Position index = right.keys.size(); index-- > 0;) {
    if (is_release(right, index)) waiting[right.keys[index]].push_back(index + 1);
  }
  left.anchors = right.anchors = std::vector<Position>(1);
  for (Position index = 0; index < left.keys.size(); ++index) {
    if (!is_release(left, index)) continue;
    std::vector<Position>& partners = waiting[left.keys[index]];
    if (partners.empty()) continue;
    if (partners.back() > right.anchors.back()) {
      left.anchors.push_back(index + 1);
      right.anchors.push_back(partners.back());
    }
    partners.pop_back();
  }
  left.anchors.push_back(left.keys.size());
  right.anchors.push_back(right.keys.size());
}

/// Goes by our latest event whose key they also have in that stretch. The last event of a key
/// matches their last, so that where one side leaves a loop, the other has left it too.
Position Alignment::match_position(const Run& ours, const Run& theirs, Position position) {
  if (position >= ours.keys.size()) return theirs.keys.size();
  const std::size_t stretch =
      std::ranges::upper_bound(ours.anchors, position) - ours.anchors.begin() - 1;
  Position latest = ours.anchors[stretch];
  Position matched = theirs.anchors[stretch];
  const auto consider = [&](Key key) {
    const auto own = ours.events_in(stretch, key);
    const auto other = theirs.events_in(stretch, key);
    const std::size_t done = std::ranges::lower_bound(own, position) - own.begin();
    if (done == 0 || other.empty() || own[done - 1] < latest) return;
    latest = own[done - 1] + 1;
    matched = (done < std::min(own.size(), other.size()) ? other[done - 1] : other.back()) + 1;
  };
  if (position > latest) consider(ours.keys[position - 1]);
  for (auto key = ours.events.begin(); key != ours.events.end() && latest < position; ++key) {
    consider(key->first);
  }
  return matched;
}

std::optional<model::Moment> Alignment::match(std::size_t from, const model::Moment& moment,
                                              const model::Block* within) {
  Run& ours = runs_[from];
  Run& theirs = runs_[1 - from];
  const model::Block* own = ours.trace->block(moment.launch, moment.block);
  const model::Block* other = within != nullptr ? within : nearest_block(*theirs.trace, moment);
  if (own == nullptr || other == nullptr) return std::nullopt;
  if (own != ours.block || other != theirs.block) {
    ours.open(*own);
    theirs.open(*other);
    pair_barriers();
  }
  return model::Moment{other->launch, other->index, match_position(ours, theirs, moment.position)};
}

}  // namespace smemlab::replay
