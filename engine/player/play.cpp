#include "player/play.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "player/no_process.h"
#include "runner/findings.h"
#include "runner/notices.h"
#include "runner/saved/second_looks.h"
#include "runner/setup.h"
#include "runtime/core/failures.h"
#include "runtime/core/frames.h"
#include "runtime/core/launch.h"

namespace smemlab::player {
namespace {

using device::Address;
using Call = model::ScriptCall;

/// Makes a script's calls of a session.
class Host {
 public:
  explicit Host(runtime::Session& session) : session_(session), unit_(session.code.add_unit()) {}

  /// A fetch gets this run's bytes.
  void make(Call& call) {
    if (session_.sticky_error != cudaSuccess && call.kind != Call::Kind::reset) return;
    present_call().host_bytes = call.is_whole_buffer ? call.size : 0;
    runtime::Memory& memory = session_.memory;
    if (call.kind != Call::Kind::launch) memory.queued_on = call.stream;
    const cudaExtent extent{static_cast<std::size_t>(call.size), 1, 1};
    switch (call.kind) {
      case Call::Kind::allocate:
        places_[call.to] = {memory.allocate(model::Allocation::Kind::device, call.size), call.size};
        break;
      case Call::Kind::variable: {
        session_.code.add_variable(unit_, handle_of(call.name), call.name);
        const runtime::Allocation& variable = session_.code.variable(handle_of(call.name));
        places_[call.to] = {variable.start, variable.size};
        break;
      }
      case Call::Kind::free:
        memory.release(moved(call.to), {model::Allocation::Kind::device});
        break;
      case Call::Kind::upload:
        move_pointers(call.bytes);
        memory.copy({moved(call.to)}, {runtime::address_of(call.bytes.data())}, extent,
                    cudaMemcpyHostToDevice);
        break;
      case Call::Kind::fetch:
        call.from = moved(call.from);
        memory.copy({runtime::address_of(call.bytes.data())}, {call.from}, extent,
                    cudaMemcpyDeviceToHost);
        break;
      case Call::Kind::copy:
        memory.copy({moved(call.to)}, {moved(call.from)}, extent, cudaMemcpyDeviceToDevice);
        break;
      case Call::Kind::fill:
        memory.fill({moved(call.to)}, call.value, extent);
        break;
      case Call::Kind::launch:
        launch(call);
        break;
      case Call::Kind::event:
        session_.waited(call.event);
        break;
      case Call::Kind::reset:
        session_.reset_device();
        break;
      case Call::Kind::obstacle:
        throw NotDone(fmt::format("a program that has {} can't run in a browser", call.name));
    }
    memory.queued_on.reset();
  }

  [[nodiscard]] cudaError_t last_error() const {
    return session_.sticky_error != cudaSuccess ? session_.sticky_error : refusal_;
  }

 private:
  struct Place {
    Address start = 0;
    std::uint64_t size = 0;
  };

  /// What stands for the host's function or variable of that symbol.
  const void* handle_of(const std::string& symbol) { return &*symbols_.insert(symbol).first; }

  /// Other device code has other variables, which push the allocations along. Any number that is
  /// not in or just past one of them stays: the simulator's addresses are like no usual data.
  [[nodiscard]] Address moved(Address recorded) const {
    const auto after = places_.upper_bound(recorded);
    if (after == places_.begin()) return recorded;
    const auto& [start, now] = *std::prev(after);
    return recorded - start <= now.size ? now.start + (recorded - start) : recorded;
  }

  void move_pointers(std::string& bytes) const {
    for (std::size_t at = 0; at + sizeof(Address) <= bytes.size(); at += sizeof(Address)) {
      Address word = 0;
      std::memcpy(&word, &bytes[at], sizeof word);
      word = moved(word);
      std::memcpy(&bytes[at], &word, sizeof word);
    }
  }

  void launch(Call& call) {
    session_.code.add_kernel(unit_, handle_of(call.name), call.name);
    runtime::Kernel& kernel = session_.code.kernel(handle_of(call.name));
    if (call.dynamic_limit != 0) kernel.dynamic_limit = call.dynamic_limit;
    std::vector<void*> arguments;
    for (std::string& bytes : call.arguments) {
      move_pointers(bytes);
      arguments.push_back(bytes.data());
    }
    const model::StreamId id = call.stream.value_or(model::legacy_stream);
    auto* stream = static_cast<cudaStream_t>(runtime::pointer_to(session_.next_handle + id));
    session_.streams[stream].id = id;
    const auto as_dim3 = [](model::Dim3 size) { return dim3(size.x, size.y, size.z); };
    const cudaError_t code =
        runtime::launch(session_, kernel,
                        {as_dim3(call.grid), as_dim3(call.block),
                         static_cast<std::size_t>(call.dynamic_bytes), stream, call.is_cooperative},
                        arguments.data(), runtime::current_frames());
    if (code != cudaSuccess) refusal_ = code;
  }

  runtime::Session& session_;
  void** unit_;
  std::set<std::string> symbols_;
  std::map<Address, Place> places_;  ///< by the recorded start
  cudaError_t refusal_ = cudaSuccess;
};

/// Gives the outcome, without what kernels have printed.
model::Outcome make_calls(runtime::Session& session, const model::Script& script,
                          const Ending& ending, const Job& job) {
  constexpr int not_done_status = 2;
  Received received{script};
  Host host(session);
  try {
    std::map<model::Location, std::uint64_t> first_calls;
    for (std::uint64_t number = 0; Call& call : received.script.calls) {
      if (job.stop.stop_requested()) throw Cancelled();
      present_call().number = first_calls.try_emplace(call.place, ++number).first->second;
      host.make(call);
    }
  } catch (const Stopped&) {
    return {not_done_status};
  }
  if (host.last_error() != cudaSuccess)
    received.cuda_error = runtime::error_text(host.last_error()).text;
  received.has_fault = session.sticky_error != cudaSuccess;
  model::Outcome outcome = ending(received);
  session.check_end(outcome.exit_code);
  return outcome;
}

model::Location place_of(const runtime::Frames& frames, const model::Script& script,
                         std::vector<model::SourceFile>& files) {
  if (frames[0] - 1 >= script.calls.size()) return {};
  const model::Location place = script.calls[frames[0] - 1].place;
  if (!place.known()) return {};
  const model::SourceFile& own = script.files[place.file];
  const auto file = std::ranges::find(files, own.path, &model::SourceFile::path) - files.begin();
  if (file == std::ssize(files)) files.push_back(own);
  return {static_cast<model::Id>(file), place.line};
}

}  // namespace

CodeFiles::CodeFiles(const model::CompiledCode& code) : map{code.aliases, code.texts} {
  const auto file = [&](const char* kind, const std::string& text) {
    std::filesystem::path path = folder.path() / fmt::format("{}.{}.ptx", units.size(), kind);
    write_file(path, text);
    return path;
  };
  for (const model::CompiledCode::Unit& unit : code.units) {
    units.push_back({file("debug", unit.debug), file("optimised", unit.optimised),
                     file("array-types", unit.array_types)});
  }
}

model::Trace play(const model::Script& script, const std::shared_ptr<const CodeFiles>& code,
                  const model::Request& request, const Ending& ending, const Job& job) {
  runtime::Setup setup = runner::setup_for(request, model::Engine::sim);
  setup.units = code->units;
  setup.sources = code->map;
  setup.cuda_version = script.cuda_version;
  setup.simulator.threads = 1;
  setup.second_looks.profiles = model::SecondLooks::Profiles::none;
  setup.expectations = {};

  runner::Notices notices;
  model::Reader reader(model::as_it_is);
  runtime::LaunchReader launches;
  runtime::Reporter reporter({[&](std::string_view bytes) { notices.feed(bytes); },
                              [&](std::string_view bytes) { reader.feed(bytes); },
                              [&](std::string_view bytes) { launches.feed(bytes); }},
                             model::as_it_is);
  std::string printed;
  runtime::Engine engine{std::make_shared<ptx::Image>(link_units(setup)),
                         sim::make_simulator(setup.simulator, &printed)};
  engine.replayer = sim::make_replayer(engine.image);
  runtime::Session session(setup, reporter, std::move(engine));
  session.begin();
  model::Outcome outcome = make_calls(session, script, ending, job);
  reporter.finish();

  model::Trace trace = std::move(reader.take().at(0));
  outcome.standard_output.insert(0, setup.sources.translate(printed));
  trace.outcome = std::move(outcome);
  const auto locate = [&](const runtime::Frames& frames) {
    return place_of(frames, script, trace.program.files);
  };
  runner::settle_findings(trace, locate);
  for (const runner::HostProblem& each : notices.problems())
    trace.problems.push_back({each.kind, each.message, locate(each.frames), each.past_limit});
  for (model::Problem& problem : trace.problems)
    problem.message = setup.sources.translate(problem.message);
  if (!launches.reports.empty()) {
    runner::take_second_looks(std::make_shared<const runner::SavedRun>(
                                  code, setup, std::move(launches.reports), launches.bytes_read),
                              trace, job);
  }
  return trace;
}

}  // namespace smemlab::player
