#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/activity.h"
#include "model/element.h"
#include "model/expectation.h"
#include "model/fetched_output.h"
#include "model/finding.h"
#include "model/host.h"
#include "model/inspection.h"
#include "model/launch.h"
#include "model/profile.h"
#include "model/program.h"
#include "model/replay.h"
#include "model/schedule.h"
#include "support/job.h"

namespace smemlab::model {

/// Of the trace files that this smemlab writes.
inline constexpr std::uint32_t format_version = 3;

/// Which engine made a trace.
struct Provenance {
  std::string engine;    ///< "gpu" or "sim"
  std::string device;    ///< "NVIDIA H100 80GB HBM3", "simulator"
  std::string schedule;  ///< of the simulator
  std::uint64_t seed = 0;
  bool optimised = false;  ///< of the optimised PTX instead of the debug build
  /// That the run was first written in. Format 1 has no `Semantics`, no fence, no exchange and no
  /// host event, whatever the program did. Format 2 has no loads from constant memory.
  std::uint32_t format = format_version;
  bool recorded = false;  ///< read from a file rather than run just now; not stored

  /// "live on NVIDIA H100", "recorded on NVIDIA H100", "simulator (random, seed 7)"
  [[nodiscard]] std::string label() const;
};

/// A block that was kept for viewing.
struct Block {
  std::uint32_t launch = 0;  ///< `Launch::index`
  std::uint64_t index = 0;   ///< linear
  /// The multiprocessor that ran it. The simulator has one, on which blocks run in order.
  std::uint32_t processor = 0;
  Activity activity;          ///< from the block's start
  std::vector<Fault> faults;  ///< ordered by event
  bool truncated = false;     ///< checked to its end, but too long to keep whole
  Replay replay;
};

struct Coverage {
  std::uint64_t launches = 0;
  std::uint64_t blocks = 0;
  std::uint64_t blocks_checked = 0;
  std::uint64_t shared_accesses = 0;  ///< one for each lane of each access
  std::uint64_t global_accesses = 0;
  std::vector<std::string> unchecked;  ///< what ran and could not be judged, as noun phrases
  /// Those that repeated an earlier one on the same data. They add no blocks and no accesses.
  std::uint64_t launches_repeated = 0;
};

/// What one source line's accesses cost.
struct LineTotals {
  Location location;
  std::uint64_t reads = 0;  ///< lanes
  std::uint64_t writes = 0;
  std::uint64_t instructions = 0;  ///< warps
  std::uint64_t wavefronts = 0;
  std::uint64_t conflicts = 0;  ///< wavefronts beyond what the accesses' width needs
  // The rest is of global memory.
  std::uint64_t global_reads = 0;
  std::uint64_t global_writes = 0;
  std::uint64_t sectors = 0;  ///< of 32 bytes
};

struct LaunchTotals {
  std::uint32_t launch = 0;
  std::vector<LineTotals> lines;
};

/// Device memory that the program copied back to the host.
struct Readback {
  std::string name;  ///< of the kernel parameter or the symbol that pointed to it
  Id element_type = no_id;
  std::uint32_t after_launches = 0;
  std::uint64_t size = 0;
  std::vector<std::uint8_t> bytes;  ///< the first part, if `size` is large
  std::uint64_t address = 0;        ///< on the device, if the bytes are one row there
};

/// How the host program ended.
struct Outcome {
  int exit_code = 0;  ///< 128 plus the signal's number if one ended it
  std::string standard_output;
  std::string standard_error;
  bool is_of_launches = false;  ///< there was no host program, only a playground's launches
};

/// Something that the user should know and that is no finding.
struct Problem {
  enum class Kind : std::uint8_t {
    note,            ///< changes no exit status: nothing was launched, output was cut short
    program_failed,  ///< status 1: a crash, a fault, an assert, a deadlock, a launch that failed
    not_done,        ///< status 2: an unsupported feature, the time limit, another limit
  };
  Kind kind = Kind::note;
  std::string message;
  Location location;
  bool past_limit = false;  ///< of `not_done`: the program ran, printed or declared too much
};

/// Times of one launch of the plain optimised build, on a GPU.
struct Timing {
  std::uint32_t launch = 0;
  std::string kernel;
  std::vector<std::pair<std::string, std::int64_t>> parameters;  ///< of the lesson
  double median_us = 0;
  double low_us = 0;   ///< 10th percentile
  double high_us = 0;  ///< 90th percentile
  bool busy = false;   ///< something else was using the GPU
};

/// The launches of a run that can be run again without its host program. Thread-safe.
class SavedLaunches {
 public:
  virtual ~SavedLaunches() = default;

  /// Whether `block` can show the blocks of this launch exactly as they ran.
  [[nodiscard]] virtual bool has(std::uint32_t launch) const = 0;
  /// A block that was not kept. Throws an `Error` if it can't be had after all, or `Cancelled`.
  [[nodiscard]] virtual Block block(std::uint32_t launch, std::uint64_t index,
                                    const Job& job) const = 0;

  /// The first launches and the last, in order. The next three need one of them.
  [[nodiscard]] virtual std::vector<std::uint32_t> launches_with_buffers() const = 0;
  [[nodiscard]] virtual Launch launch(std::uint32_t index) const = 0;
  /// As the run's own engine left them, without any comparison.
  [[nodiscard]] virtual std::vector<BufferState> buffers(std::uint32_t launch) const = 0;
  /// Of what an element of global memory holds after the launch. Throws `Cancelled`.
  [[nodiscard]] virtual Formula formula(std::uint32_t launch, const Element& element, Terms terms,
                                        const Job& job) const = 0;

  /// Of memory that they hold.
  [[nodiscard]] virtual std::uint64_t bytes() const = 0;
};

struct Script;
struct ScriptCall;

/// One run of one program: everything that a report or a picture of it needs.
struct Trace {
  std::string label;        ///< a lesson's stage, such as "buggy"; else empty
  std::string lesson;       ///< its id; else empty
  std::string fingerprint;  ///< of a lesson's sources and parameters
  Provenance provenance;
  Program program;
  std::vector<Launch> launches;  ///< the first ones and those with kept blocks, ordered
  std::vector<Block> blocks;     ///< the first ones and those with findings, ordered
  std::vector<Finding> findings;
  std::vector<LineTotals> lines;            ///< over the whole run
  std::vector<LaunchTotals> launch_totals;  ///< of the first launches, ordered
  Coverage coverage;
  HostActivity host;
  std::vector<Readback> readbacks;
  OutputChecks outputs;
  std::vector<Problem> problems;
  Outcome outcome;
  std::optional<Outcome> plain_outcome;  ///< of the optimised build without probes, on a GPU
  std::vector<Timing> timings;
  std::vector<Profile> profiles;  ///< of the launches that they were wanted for, in order
  std::optional<ScheduleSearch> schedule_search;  ///< if one was wanted, and a launch has a race
  std::optional<ElementFate> element;             ///< if one was wanted, and a launch can name it
  std::shared_ptr<const SavedLaunches> saved_launches;        ///< may be null; not stored
  std::vector<std::shared_ptr<const FetchedOutput>> fetched;  ///< not stored
  std::optional<Inspection> inspection;                       ///< see `add_inspection`
  std::shared_ptr<Script> script;                             ///< if one was wanted; not stored

  // Null where it was not kept.
  [[nodiscard]] const Launch* launch(std::uint32_t index) const;
  [[nodiscard]] const Block* block(std::uint32_t launch, std::uint64_t index) const;

  /// In its place among the others. Its launch must be there.
  void add(Block block);

  [[nodiscard]] bool has(FindingKind kind) const;
  [[nodiscard]] bool has(Severity severity) const;
  [[nodiscard]] bool has(Problem::Kind kind) const;

  /// The program ran to its end and exited with 0, whatever the findings.
  [[nodiscard]] bool passed() const;

  /// "PASS", "FAIL", "right by luck" (it passed, with an error finding) or "not finished".
  [[nodiscard]] std::string_view verdict() const;
  /// The same for people. Only a lesson's host compares the output with a reference, so any other
  /// program that ran to its end gets "exited with 0".
  [[nodiscard]] std::string ending() const;
  /// The last line that the program printed, cut short if it is long.
  [[nodiscard]] std::string last_line() const;

  /// What the run did not check: `Coverage::unchecked`, blocks that did not end, and what the
  /// trace's format had no room for.
  [[nodiscard]] std::vector<std::string> unchecked() const;
};

}  // namespace smemlab::model
