#pragma once

#include "device/device.h"
#include "gpu/probes/log.h"
#include "gpu/probes/needs.h"
#include "gpu/probes/probe_writer.h"

namespace smemlab::gpu {

/// What the probes in one function share.
struct ProbeContext {
  ProbeWriter& out;
  const model::Detail& detail;
  const ProbeNeeds& needs;
  ptx::Operand path;      ///< a register with the thread's `model::CallPath`
  ptx::Operand watching;  ///< a predicate: the thread's variables are sampled
};

/// A record's first word, without the warp.
inline ptx::Operand record_header(log::Record kind, unsigned width, unsigned value_bytes,
                                  model::Id site, log::Word flags = 0) {
  return number(static_cast<log::Word>(kind) | flags | (width << log::width_shift) |
                ((value_bytes + 3) / 4 << log::value_words_shift) |
                (log::Word{site} << log::site_shift));
}

}  // namespace smemlab::gpu
