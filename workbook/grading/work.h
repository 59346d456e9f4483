#pragma once

#include "course/lesson.h"
#include "model/trace.h"

/// What a detailed run says of how a kernel does its job.
namespace smemlab::grading {

/// A count for each of `course::work_kinds`.
course::Values work_of(const model::Trace& trace);

/// The kernel without the work that only feeds `printf` or `assert`. It may not compile.
std::string without_diagnostics(std::string source);

/// The line with most of this kind of work; 0 if it is not counted by lines.
std::uint32_t costliest_line(const model::Trace& trace, const std::string& name);

/// What threads read from shared memory that other threads put there.
struct Sharing {
  bool happens = false;
  bool of_inputs =
      false;  ///< some of it is made of what was in global memory, or comes of an atomic
  bool reaches_output =
      false;  ///< as a value or an address; what only decides a branch is not seen

  void add(const model::Trace& trace);
};

}  // namespace smemlab::grading
