#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "model/buffer_state.h"
#include "model/formula.h"
#include "support/job.h"

/// A look at one launch's buffers, and at one number in them.
namespace smemlab::model {

struct Trace;

struct NumberPlace {
  std::uint32_t buffer = 0;  ///< in `Inspection::buffers`
  std::uint64_t index = 0;

  bool operator==(const NumberPlace&) const = default;
};

struct Inspection {
  Launch launch;
  std::shared_ptr<const std::vector<BufferState>> buffers;  ///< never null
  std::optional<NumberPlace> chosen;
  std::optional<Formula> formula;  ///< of that number
};

/// What is left open is chosen: the launch that wrote a wrong output, or else the last one; the
/// first wrong number, or else the first that was written.
struct Inquiry {
  std::optional<std::uint32_t> launch;
  std::optional<NumberPlace> number;

  bool operator==(const Inquiry&) const = default;
};

/// The launches that can be inspected, in order.
std::vector<std::uint32_t> inspectable_launches(const Trace& trace);

/// Needs such a launch. Takes over the buffers of `earlier`, which may be null, if they are that
/// launch's. Throws an `Error` or `Cancelled`.
Inspection inspect(const Trace& trace, const Inquiry& inquiry, const Inspection* earlier,
                   const Job& job);

/// Gives the trace the inspection that it opens with, if it can have one.
void add_inspection(Trace& trace, const Job& job);

}  // namespace smemlab::model
