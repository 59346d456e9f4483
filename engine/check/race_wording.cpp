#include "check/race_wording.h"

#include <fmt/format.h>

#include "source/statements.h"
#include "source/subscripts.h"

namespace smemlab::check {
namespace {

using model::Cause;
using model::EventKind;

/// "threadIdx.y", if that alone tells two indices of a shape with several axes apart.
std::string only_axis(std::string_view name, model::Dim3 shape, std::uint64_t one,
                      std::uint64_t other) {
  const model::Dim3 a = shape.at(one);
  const model::Dim3 b = shape.at(other);
  const std::array differs{a.x != b.x, a.y != b.y, a.z != b.z};
  if (std::ranges::count(differs, true) != 1 ||
      std::max({shape.x, shape.y, shape.z}) == shape.count())
    return "";
  return fmt::format("{}.{}", name, "xyz"[std::ranges::find(differs, true) - differs.begin()]);
}

/// Chooses the one cause that fits a race. The more that is known of an idiom, the earlier it is
/// tried.
class RaceDiagnosis {
 public:
  RaceDiagnosis(const Wording& words, model::Facts& facts) : words_(words), facts_(facts) {
    std::tie(first_, second_) =
        std::minmax(*occurrences_.earlier, occurrences_.part,
                    [](const Part& a, const Part& b) { return a.line < b.line; });
    facts_["first"] = words.line(first_);
    facts_["second"] = words.line(second_);
    facts_["fence"] = has(across_blocks) ? "`__threadfence()`" : "`__threadfence_block()`";
    facts_["wait"] = line(detail_.handshake.line);
  }

  Cause cause() {
    for (const auto attempt :
         {&RaceDiagnosis::scope, &RaceDiagnosis::spin, &RaceDiagnosis::handshake,
          &RaceDiagnosis::test_first, &RaceDiagnosis::same_work, &RaceDiagnosis::update,
          &RaceDiagnosis::stores, &RaceDiagnosis::overwrite, &RaceDiagnosis::blocks,
          &RaceDiagnosis::second_barrier}) {
      if (const Found found = (this->*attempt)()) return *found;
    }
    return barrier();
  }

 private:
  using Found = std::optional<Cause>;

  [[nodiscard]] bool has(Trait trait) const { return (occurrences_.traits & trait) != 0; }
  [[nodiscard]] std::string line(LineId id) const {
    return words_.line(program_index_.location(id));
  }

  /// The side that reads, if it does so in the condition of this keyword and the other writes.
  [[nodiscard]] const Part* tested_by(std::string_view keyword) const {
    const Part& read = first_.kind == EventKind::load ? first_ : second_;
    const model::Location place = words_.location(read);
    if (read.kind != EventKind::load || !place.known()) return nullptr;
    std::string name = words_.variable(read);
    name.erase(0, name.rfind('.') + 1);
    return source::uses_in_condition(program_index_.tokens(place.file), place.line, keyword,
                                     name) == 1
               ? &read
               : nullptr;
  }

  Found scope() {
    if (first_.strength < Strength::atomic || second_.strength < Strength::atomic) return {};
    return Cause::scope_too_narrow;
  }

  Found spin() {
    const Part* read = tested_by("while");
    if (read == nullptr || first_.line == second_.line) return {};
    facts_["wait"] = words_.line(*read);
    return Cause::spin_on_plain_flag;
  }

  Found handshake() {
    using enum Handshake::Kind;
    const auto [kind, at] = detail_.handshake;
    if (kind == named_barrier) return Cause::named_barrier_misplaced;
    if (kind == stale_phase) return Cause::stale_phase;
    if (kind == lock) return Cause::lock_without_fence;
    if (kind == phase && !has(lost_update)) return Cause::phase_not_awaited;
    if (kind == flag && !has(lost_update)) return Cause::flag_without_fence;
    const Part& write = first_.kind == EventKind::load ? second_ : first_;
    if (kind == counter && has(across_blocks) && write.line < at && at < second_.line &&
        second_.kind == EventKind::load)
      return Cause::counter_without_fence;
    return {};
  }

  Found test_first() {
    if (tested_by("if") == nullptr ||
        (first_.kind != EventKind::load && first_.line != second_.line))
      return {};
    const model::Location test = words_.location(first_);
    const bool is_within = program_index_.in_one_function(first_.line, second_.line) &&
                           words_.location(second_).line <=
                               source::statement_end(program_index_.tokens(test.file), test.line);
    if (!has(across_blocks) && !is_within && first_.line + 2 < second_.line) return {};
    return Cause::test_before_write;
  }

  /// As in `s[t] += s[t + 1]`, which no atomic would mend.
  [[nodiscard]] bool combines_cells() const {
    const Part& write = first_.kind == EventKind::load ? second_ : first_;
    const model::Location place = words_.location(write);
    return place.known() &&
           source::combines_elements(program_index_.tokens(place.file), place.line);
  }

  [[nodiscard]] bool is_update() const {
    return has(lost_update) && !has(overwritten_first) && !combines_cells();
  }

  Found same_work() {
    if (!has(crowded_store) || has(across_blocks) || is_update()) return {};
    return Cause::same_work_in_all_threads;
  }

  Found update() {
    if (!is_update()) return {};
    facts_["unit"] = has(across_blocks) ? "block" : "thread";
    facts_["later"] = has(across_blocks) ? "in a second kernel" : "after a barrier";
    return Cause::lost_update;
  }

  Found stores() {
    if (first_.line != second_.line || !(has(two_stores) || has(lost_update))) return {};
    const model::Launch& launch = words_.facts().launch;
    const auto other_block = occurrences_.earlier->block;
    facts_["axis"] = !other_block
                         ? only_axis("threadIdx", launch.block, first_.thread, second_.thread)
                     : first_.thread == second_.thread
                         ? only_axis("blockIdx", launch.grid, *other_block, occurrences_.block)
                         : "";
    if (!facts_["axis"].empty() && (first_.kind == second_.kind || has(lost_update)))
      return Cause::index_lacks_axis;
    if (!other_block) return Cause::threads_share_cell;
    return first_.thread == second_.thread ? Cause::blocks_share_cell : Cause::indices_overlap;
  }

  /// The kernel was written for an input and an output, and got one buffer as both.
  Found overwrite() {
    const std::string written = words_.variable(first_);
    const std::string read = words_.variable(second_);
    if (first_.space != model::Space::global || first_.kind != EventKind::store ||
        second_.kind != EventKind::load || !detail_.had_values || written == read ||
        words_.element(first_).substr(1 + written.size()) !=
            words_.element(second_).substr(1 + read.size()))
      return {};
    facts_["read_name"] = read;
    facts_["write_name"] = written;
    facts_["or_move"] = has(across_blocks) ? ""
                                           : ", or move the read above the write, with "
                                             "`__syncthreads()` between them";
    return Cause::read_after_overwrite;
  }

  Found blocks() {
    if (!has(across_blocks)) return {};
    return first_.line == second_.line || first_.kind == EventKind::load
               ? Cause::blocks_update_in_place
               : Cause::second_kernel_missing;
  }

  Found second_barrier() {
    const LineId barrier = detail_.last_barrier;
    if (barrier <= first_.line || barrier >= second_.line) return {};
    model::Location after = words_.location(second_);
    if (program_index_.in_one_function(barrier, second_.line)) {
      const source::Tokens& tokens = program_index_.tokens(after.file);
      const std::uint32_t start =
          source::statement_between(tokens, program_index_.location(barrier).line, after.line);
      if (start != 0) after.line = std::max(after.line, source::statement_end(tokens, start));
    }
    facts_["barrier"] = line(barrier);
    facts_["after"] = words_.line(after);
    return Cause::second_barrier_missing;
  }

  Cause barrier() {
    // In a block of one warp, `__syncthreads` is as good, and stays right when the block grows.
    const bool in_one_warp = first_.thread / model::warp_size == second_.thread / model::warp_size;
    const bool one_warp =
        has(through_volatile)
            ? !has(across_warps) || (in_one_warp && first_.line == second_.line)
            : !has(across_warps) && words_.facts().launch.block.count() > model::warp_size;
    facts_["volatile"] = has(through_volatile) ? ", and `volatile` does not make them" : "";
    if (first_.line == second_.line)
      return one_warp ? Cause::warp_updates_in_place : Cause::update_in_place;
    facts_["atomics"] = first_.kind == EventKind::atomic || second_.kind == EventKind::atomic
                            ? "An atomic is safe only against other atomics. "
                            : "";
    facts_["branch"] = "";
    const Cause missing = one_warp ? Cause::warp_sync_missing : Cause::barrier_missing;
    const std::string_view who = one_warp ? "the whole warp" : "every thread";
    if (!program_index_.in_one_function(first_.line, second_.line)) {
      facts_["place"] = fmt::format("between {} and {}, at a place that {} reaches",
                                    words_.line(first_), words_.line(second_), who);
      return missing;
    }
    model::Location before = words_.location(second_);
    const source::Tokens& tokens = program_index_.tokens(before.file);
    before.line = source::statement_between(tokens, words_.location(first_).line, before.line);
    if (before.line == 0) {
      facts_["call"] = one_warp ? "`__syncwarp()`" : "`__syncthreads()`";
      return Cause::barrier_across_branches;
    }
    facts_["place"] = fmt::format("before {}, so that {} has finished {} first",
                                  words_.line(before), who, words_.line(first_));
    if (const std::uint32_t branch = source::enclosing_if(tokens, before.line); branch != 0) {
      facts_["branch"] = fmt::format(
          " If only some threads take the branch at {}, close it before the barrier and open it "
          "again after.",
          words_.line(model::Location{before.file, branch}));
    }
    return missing;
  }

  const Wording& words_;
  model::Facts& facts_;
  const Occurrences& occurrences_ = words_.occurrences();
  const ProgramIndex& program_index_ = words_.facts().program_index;
  const RaceDetail& detail_ = std::any_cast<const RaceDetail&>(occurrences_.detail);
  // In the order of their lines.
  Part first_;
  Part second_;
};

}  // namespace

void describe_race(const Wording& words, model::Finding& finding) {
  const Occurrences& occurrences = words.occurrences();
  const auto [reader, writer] = occurrences.part.kind == EventKind::load
                                    ? std::pair(occurrences.part, *occurrences.earlier)
                                    : std::pair(*occurrences.earlier, occurrences.part);
  std::string it = reader.kind == EventKind::store && writer.kind == EventKind::store
                       ? "another value to it"
                       : "it";
  if (words.element(writer) != words.element(reader)) it += " as " + words.element(writer);
  const bool waits = std::any_cast<const RaceDetail&>(occurrences.detail).handshake.kind >
                     Handshake::Kind::counter;
  const Cause cause = RaceDiagnosis(words, finding.facts).cause();
  finding.explain(cause, {{"read", words.action(reader)},
                          {"writer", words.thread(writer)},
                          {"writes", verb(writer.kind)},
                          {"it", it},
                          {"write_line", words.line(writer)},
                          {"order", occurrences.earlier->block || waits ? "nothing to order them"
                                    : cause == Cause::second_barrier_missing
                                        ? "no barrier between one turn of the loop and the next"
                                        : "no barrier between"}});
}

}  // namespace smemlab::check
