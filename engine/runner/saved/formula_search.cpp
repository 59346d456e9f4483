#include "runner/saved/formula_search.h"

#include <fmt/format.h>

#include <cmath>
#include <ranges>

#include "formula/describe.h"
#include "model/values.h"
#include "runner/saved/buffer_states.h"
#include "sim/follow/term_follower.h"

namespace smemlab::runner {
namespace {

using device::Address;
using formula::Operator;
using formula::Term;
using formula::TermId;
using runtime::LaunchReport;

// Earlier launches are followed for as long as that takes a second or so.
constexpr std::uint64_t most_earlier_ops = 3'000'000;
constexpr std::size_t most_earlier_terms = std::size_t{2} << 20;
/// A launch with more is not run whole only to get another's garbage or order.
constexpr std::uint64_t most_accesses_of_a_retry = 20'000'000;

/// Some bytes of global memory, by their address and size.
using Place = std::pair<Address, unsigned>;

/// What one launch did for some places.
struct Followed {
  formula::TermGraph graph;
  std::map<Place, TermId> results;
  std::optional<sim::TermFollower::Store> last_store;
  std::string failure;  ///< why it was not followed to its end
};

formula::Kind kind_of(const model::Type& type) {
  if (type.kind == model::Type::Kind::floating)
    return type.name == model::bfloat16_name ? formula::Kind::brain_float : formula::Kind::floating;
  const bool has_sign =
      type.kind == model::Type::Kind::signed_integer || type.kind == model::Type::Kind::character;
  return has_sign ? formula::Kind::signed_int : formula::Kind::unsigned_int;
}

/// The blocks that wrote the places, in order. Empty, which means all, if several share one.
std::vector<std::uint64_t> writers_of(const LaunchReport& report, const std::set<Place>& places) {
  std::set<std::uint64_t> blocks;
  for (const auto& [address, size] : places) {
    const std::uint32_t block = report.use.writer_of(address)->block;
    if (block == check::LaunchUse::Writer::several) return {};
    blocks.insert(block);
  }
  return {blocks.begin(), blocks.end()};
}

class FormulaSearch {
 public:
  FormulaSearch(const SavedRun& run, const Job& job)
      : run_(run), job_(job), names_{run.program()} {}

  model::Formula find(std::uint32_t launch, const model::Element& element, model::Terms terms) {
    const Place place{element.address, element.size};
    const LaunchReport& asked = run_.report_with_buffers(launch);
    const auto held = value_at(asked.after, place.first, place.second);
    const LaunchReport* writer = held ? writer_before(asked.turn + 1, place, held->bits) : nullptr;
    if (writer == nullptr) return {};
    const formula::Kind kind = kind_of(names_.program.types[element.type]);
    const Term real{
        .bits = held->bits, .kind = kind, .size = static_cast<std::uint8_t>(element.size)};
    Followed own = follow_to(*writer, place, real);
    const model::Launch& its = writer->saved.launch;
    if (!own.results.contains(place) || !own.last_store) {
      return {.notes = {fmt::format("Launch {} wrote it, but it has no formula: {}.", its.index + 1,
                                    own.failure.empty()
                                        ? "on the simulator, that launch doesn't write it"
                                        : own.failure)}};
    }
    const sim::TermFollower::Store store = *own.last_store;
    const Term made = own.graph[own.results.at(place)];
    follow_sources(*writer, std::move(own));
    model::Formula formula =
        describe(graph_, results_.at(writer->turn).at(place), kind, names_, terms);
    formula.writer = {
        its.index, store.block,
        fmt::format("thread {} of block {}", model::index_name(its.block, store.thread),
                    model::index_name(its.grid, store.block)),
        store.location};
    if (store.location.known() && !std::ranges::binary_search(formula.locations, store.location))
      formula.locations.insert(std::ranges::lower_bound(formula.locations, store.location),
                               store.location);
    if (std::ranges::any_of(formula.sources, [&](const model::Formula::Source& source) {
          return element.address - source.address < source.size;
        })) {
      Term before = real;
      before.bits = value_at(writer->saved.memory, place.first, place.second).value().bits;
      formula.notes.push_back(
          fmt::format("Before the launch, `{}` was {}.", element.name, before.text(kind)));
    }
    if (writer != &asked) formula.sources.clear();
    if (!is_close(made, real))
      formula.notes.insert(
          formula.notes.begin(),
          fmt::format("This is how the simulator makes it, and there it is {}.", made.text(kind)));
    return formula;
  }

 private:
  /// A GPU rounds some functions and some orders of atomics differently.
  static bool is_close(const Term& made, const Term& real) {
    const long double value = made.number(real.kind);
    return made.bits == real.bits ||
           (real.is_float() && (std::abs(value - real.number()) <= 1e-5 * std::abs(value) ||
                                (std::isnan(value) && std::isnan(real.number()))));
  }

  /// The last launch before this turn that wrote the place, if it left those bits and none between
  /// is unknown.
  [[nodiscard]] const LaunchReport* writer_before(std::uint32_t turn, Place place,
                                                  std::uint64_t bits) const {
    while (const LaunchReport* report = turn == 0 ? nullptr : run_.report_of_turn(--turn)) {
      const auto left = value_at(report->after, place.first, place.second);
      if (!left || left->bits != bits) break;
      if (report->use.writer_of(place.first) != nullptr) return report;
    }
    return nullptr;
  }

  Followed follow(const LaunchReport& report, const std::set<Place>& places,
                  std::vector<std::uint64_t> blocks, std::uint64_t most_ops) {
    std::set<Address> watched;
    for (const auto& [address, size] : places) watched.insert(address);
    sim::TermFollower follower(watched);
    sim::Options options = run_.setup().simulator;
    options.detail = {.detailed = false};
    options.threads = 1;
    std::string printed;
    const auto simulator = sim::make_simulator(options, run_.image(), report.saved,
                                               {.printed = &printed,
                                                .stop = job_.stop,
                                                .blocks = std::move(blocks),
                                                .most_ops = most_ops,
                                                .follower = &follower});
    device::LaunchRequest request = report.saved.request();
    request.deadline = run_.deadline();
    model::Unobserved nobody;
    const auto failure = simulator->launch(request, nobody);
    if (job_.stop.stop_requested()) throw Cancelled();
    spent_ops_ += simulator->leftovers().clock - report.saved.leftovers.clock;
    if (failure) return {.failure = failure->problem.message};
    std::vector<TermId> roots;
    for (const auto& [address, size] : places) {
      std::uint64_t bits = 0;
      simulator->read(address, {reinterpret_cast<std::uint8_t*>(&bits), size});
      roots.push_back(follower.result(address, size, bits));
    }
    Followed followed{.last_store = follower.last_store()};
    followed.graph.copy_from(follower.graph(), roots, SIZE_MAX);
    for (auto root = roots.begin(); const Place& place : places) {
      if (const TermId term = *root++; term != 0) followed.results[place] = term;
    }
    return followed;
  }

  /// The writer alone, or the whole launch if what the others do turns out to matter.
  Followed follow_to(const LaunchReport& report, Place place, const Term& real) {
    const std::vector<std::uint64_t> blocks =
        names_.program.kernels[report.saved.launch.kernel].traits.releases
            ? std::vector<std::uint64_t>()
            : writers_of(report, {place});
    Followed alone = follow(report, {place}, blocks, UINT64_MAX);
    const auto is_right = [&](const Followed& each) {
      return each.results.contains(place) && is_close(each.graph[each.results.at(place)], real);
    };
    if (is_right(alone) || blocks.empty() || report.accesses > most_accesses_of_a_retry)
      return alone;
    Followed whole = follow(report, {place}, {}, UINT64_MAX);
    return is_right(whole) || !alone.results.contains(place) ? std::move(whole) : std::move(alone);
  }

  static Place place_of(const LaunchReport& report, const Term& element) {
    return {report.saved.launch.buffers[element.operands[0]].address + formula::offset_of(element),
            element.size};
  }

  /// Goes back through the launches that wrote what `last` loads, and joins all their graphs.
  void follow_sources(const LaunchReport& writer, Followed last) {
    std::map<std::uint32_t, Followed> by_turn;
    std::map<std::uint32_t, std::set<Place>> wanted;
    std::size_t terms = 0;
    spent_ops_ = 0;
    last_ = &writer;
    by_turn[writer.turn] = std::move(last);
    for (std::uint32_t turn = writer.turn;;) {
      const LaunchReport& report = *run_.report_of_turn(turn);
      const formula::TermGraph& graph = by_turn.at(turn).graph;
      for (TermId id = 1; id < graph.size(); ++id) {
        if (graph[id].op != Operator::element) continue;
        const Place place = place_of(report, graph[id]);
        if (const LaunchReport* earlier = writer_before(turn, place, graph[id].bits))
          wanted[earlier->turn].insert(place);
      }
      if (wanted.empty() || spent_ops_ >= most_earlier_ops || terms >= most_earlier_terms) break;
      const auto next = wanted.extract(std::prev(wanted.end()));
      turn = next.key();
      const LaunchReport& earlier = *run_.report_of_turn(turn);
      by_turn[turn] = follow(earlier, next.mapped(), writers_of(earlier, next.mapped()),
                             most_earlier_ops - spent_ops_);
      terms += by_turn[turn].graph.size();
    }
    for (auto& [turn, followed] : by_turn) join(*run_.report_of_turn(turn), followed);
  }

  TermId add_element(const LaunchReport& report, Term element) {
    const Place place = place_of(report, element);
    if (const auto before = value_at(report.saved.memory, place.first, place.second)) {
      // This launch has stored to it, beyond what is followed.
      if (before->bits != element.bits) element.op = Operator::earlier;
      element.detail = before->is_written ? 0 : 1;
    }
    if (const auto now = value_at(last_->saved.memory, place.first, place.second);
        &report != last_ && (!now || now->bits != element.bits))
      names_.changed.emplace(element.operands[2], element.operands[0]);
    const TermId loaded = graph_.add(element);
    const LaunchReport* writer = writer_before(report.turn, place, element.bits);
    if (writer == nullptr || element.op != Operator::element ||
        !results_[writer->turn].contains(place))
      return loaded;
    const TermId made = results_[writer->turn].at(place);
    if (!is_close(graph_[made], element)) return loaded;
    return graph_.add({element.bits,
                       {loaded, made},
                       writer->saved.launch.index,
                       0,
                       0,
                       Operator::recalled,
                       element.kind,
                       element.size});
  }

  void join(const LaunchReport& report, const Followed& followed) {
    names_.launches[report.saved.launch.index] = report.saved.launch;
    const auto own = std::views::values(followed.results);
    std::vector<TermId> roots(own.begin(), own.end());
    const TermId first = graph_.size();
    graph_.copy_from(followed.graph, roots, SIZE_MAX,
                     [&](const Term& element) { return add_element(report, element); });
    // The last launch may have that name for another value.
    if (&report != last_) graph_.forget_arguments(first);
    for (auto root = roots.begin(); const Place& place : std::views::keys(followed.results))
      results_[report.turn][place] = *root++;
  }

  const SavedRun& run_;
  const Job& job_;
  formula::Names names_;
  formula::TermGraph graph_;                                  ///< of all launches
  std::map<std::uint32_t, std::map<Place, TermId>> results_;  ///< in it, by turn
  std::uint64_t spent_ops_ = 0;
  const LaunchReport* last_ = nullptr;  ///< which wrote the number
};

}  // namespace

model::Formula search_formula(const SavedRun& run, std::uint32_t launch,
                              const model::Element& element, model::Terms terms, const Job& job) {
  return FormulaSearch(run, job).find(launch, element, terms);
}

}  // namespace smemlab::runner
