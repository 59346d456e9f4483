#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analysis/checker.h"

namespace smemlab::test {

/// Threads `first` to `last`, both included.
struct Threads {
  unsigned first = 0;
  unsigned last = first;
};
constexpr Threads all{0, 63};

/// A number for each thread.
struct PerThread {
  PerThread(std::int64_t same) : of([same](int) { return same; }) {}
  template <std::invocable<int> Function>
  PerThread(Function function) : of(function) {}
  std::function<std::int64_t(int)> of;
};

inline constexpr auto own = [](int thread) { return thread; };

/// A made-up program of one kernel, and a block's activity to check. Site `n`, like call `n`, is at
/// line `n`.
class Synthetic {
 public:
  static constexpr trace::Id char_type = 0;
  static constexpr trace::Id int_type = 1;
  static constexpr trace::Id double_type = 2;
  static constexpr trace::Id padded_type = 3;  ///< `struct Padded { char tag; int value; }`

  explicit Synthetic(unsigned threads = 64);

  trace::Id array(const std::string& name, unsigned count, trace::Id element = int_type);
  trace::Id dynamic_array(const std::string& name, unsigned bytes, trace::Id element = int_type);
  trace::Id pointer_to(trace::Id element);

  /// Declares a pointer at a line, and samples it.
  void pointer(const std::string& name, unsigned line, trace::Id element, trace::SharedAddress to);
  void source(unsigned line, const std::string& code);

  // An index counts in units of `width` from the start of the array.
  void load(unsigned line, Threads who, trace::Id array, const PerThread& index,
            unsigned width = 4);
  void store(unsigned line, Threads who, trace::Id array, const PerThread& index,
             const PerThread& value = own, unsigned width = 4);
  void atomic(unsigned line, Threads who, trace::Id array, const PerThread& index);

  /// One event, with an address and a value for each thread.
  void access(trace::Event event, const std::function<trace::SharedAddress(int)>& address,
              const PerThread& value = own);

  void arrive(unsigned line, Threads who, trace::CallPath path = 0);
  void release(unsigned line);
  void barrier(unsigned line = 50);
  void sync_warp(unsigned warp, trace::LaneMask lanes = 0xFFFFFFFF);
  void exit(Threads who);

  /// Shows the activity to a checker as one block of the current launch.
  void play(analysis::Checker& checker, std::uint64_t block = 0,
            trace::BlockEnd end = trace::BlockEnd::finished) const;

  /// Checks the activity as a whole launch, and leaves the block in `kept`.
  std::vector<trace::Finding> findings(trace::BlockEnd end = trace::BlockEnd::finished);

  /// "race 3 5" for each finding, leaving out those that are only about speed.
  std::vector<std::string> summary();

  /// The only finding of a kind; throws unless there is exactly one.
  trace::Finding only(trace::FindingKind kind, trace::BlockEnd end = trace::BlockEnd::finished);

  trace::Program program;
  trace::Launch launch;
  trace::Activity activity;
  trace::Block kept;

 private:
  trace::Id declare(trace::SharedArray declared, unsigned bytes);
  void access(trace::EventKind kind, unsigned line, Threads who, trace::Id array,
              const PerThread& index, const PerThread& value, unsigned width);

  std::vector<std::string> lines_;
};

}  // namespace smemlab::test
