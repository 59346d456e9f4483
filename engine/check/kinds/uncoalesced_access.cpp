#include "check/check.h"
#include "support/text.h"

namespace smemlab::check {
namespace {

constexpr unsigned least_waste = 4;
/// The few lanes at the edge of a matrix can't do better than that.
constexpr unsigned sectors_of_a_whole_warp = 4;
/// The widest access. An optimiser joins what a debug build splits, up to this.
constexpr std::uint64_t widest_access = 16;

unsigned needed_sectors(Traffic traffic) { return (traffic.bytes + sector_size - 1) / sector_size; }

bool is_wasteful(Traffic traffic) {
  return traffic.sectors > sectors_of_a_whole_warp &&
         traffic.sectors >= least_waste * needed_sectors(traffic);
}

/// Whether each lane's address is the first one's plus one element for each lane between them.
bool has_gaps_of_absent_lanes(const GlobalAccess& access) {
  const auto lane_0 = [&](const Touch& touch) {
    return touch.segment + touch.first_byte() -
           (lowest_lane(touch.lanes_at(touch.bytes)) * access.event.width);
  };
  return std::ranges::all_of(access.touches, [&](const Touch& touch) {
    return lane_0(touch) == lane_0(access.touches[0]);
  });
}

/// Counts the sectors that a warp's load or store moves beyond what its bytes need.
class UncoalescedAccesses final : public Check {
 public:
  Interests begin_block(const LaunchFacts& /*facts*/) override {
    suspects_ = {};
    return global_accesses;
  }

  void global_access(const GlobalAccess& access, BlockLog& log) override {
    if (access.event.kind == model::EventKind::atomic || access.touches.size() < 2) return;
    Suspect& last = suspects_[access.event.warp];
    const Touch& touch = access.touches.front();
    const std::uint64_t address = touch.segment + touch.first_byte();
    if (last.traffic.sectors != 0 && last.part.line == access.line &&
        last.part.kind == access.event.kind && last.site != access.event.site &&
        address - last.part.address.global() + widest_access < 2 * widest_access &&
        address != last.part.address.global()) {
      last.traffic.bytes += lane_count(access.event.lanes) * access.event.width;
      return;
    }
    // On a GPU, lanes that have drifted apart are logged apart. Their gaps may be the others'
    // elements.
    if (!is_wasteful(access.traffic) || has_gaps_of_absent_lanes(access)) return;
    report(last, log);
    const Touch& next = access.touches[1];
    last = {access.traffic,
            access.event.site,
            touch.region,
            next.region,
            access.part(touch, touch.first_byte()),
            access.part(next, next.first_byte())};
  }

  void finish(const BlockEnding& /*ending*/, BlockLog& log) override {
    for (const Suspect& suspect : suspects_) report(suspect, log);
  }

 private:
  /// A warp's last wasteful access, which its next may turn out to complete.
  struct Suspect {
    Traffic traffic;
    model::Id site = model::no_id;
    const Region* region = nullptr;
    const Region* next_region = nullptr;
    Part part;
    Part next;
  };

  static void report(const Suspect& suspect, BlockLog& log) {
    if (!is_wasteful(suspect.traffic)) return;
    const LaunchFacts& facts = log.facts();
    const LineId line = suspect.part.line;
    log.add({model::FindingKind::uncoalesced_access, line, line},
            suspect.traffic.sectors - needed_sectors(suspect.traffic), [&](Occurrences& first) {
              const auto name = [&](const Region* region, const Part& part) {
                return facts.regions.name(*region, part.address.global(), part.width,
                                          facts.program_index.location(line));
              };
              first.earlier = suspect.part;
              first.part = suspect.next;
              first.earlier_element = name(suspect.region, suspect.part);
              first.element = name(suspect.next_region, suspect.next);
              first.detail = suspect.traffic;
            });
  }

  std::array<Suspect, model::warp_size> suspects_;
};

void describe_uncoalesced_access(const Wording& words, model::Finding& finding) {
  const auto& traffic = std::any_cast<const Traffic&>(words.occurrences().detail);
  finding.explain(model::Cause::scattered_lanes,
                  {{"earlier", words.action(*words.occurrences().earlier)},
                   {"sectors", counted(traffic.sectors, "sector")},
                   {"needed", fmt::to_string(needed_sectors(traffic))}});
}

}  // namespace

const CheckDefinition uncoalesced_access_check{.make = make_check<UncoalescedAccesses>,
                                               .describe = describe_uncoalesced_access,
                                               .keeps_block = false};

}  // namespace smemlab::check
