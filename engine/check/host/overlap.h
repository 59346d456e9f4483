#pragma once

#include "check/element_name.h"
#include "check/host/stream_order.h"
#include "check/order/manner.h"
#include "model/finding.h"

namespace smemlab::check {

/// A launch, a copy or a fill, or the host's own access.
struct Work {
  Turn turn;
  std::string name;  ///< "`scale`", "the copy"
  model::HostStack call;
  // Of a launch.
  std::optional<std::uint32_t> launch;
  std::uint64_t threads = 0;
  std::uint64_t block_threads = 0;
  bool is_librarys = false;
};

/// Two things that use one element with nothing to order them, and at least one writes.
struct Overlap {
  struct Side {
    const Work& work;
    model::EventKind kind;
    model::Location line;  ///< in a kernel
  };

  Side earlier;
  Side later;
  ElementName element;
};

model::Finding describe_overlap(const Overlap& overlap, model::Cause cause,
                                const model::Program& program);

}  // namespace smemlab::check
