#pragma once

#include <string>

#include "sim/run/machine.h"

namespace smemlab::sim {

/// The string at a generic address, as far as it lies in memory.
std::string read_string(Machine& machine, unsigned lane, Address address);

struct Printed {
  std::string text;
  unsigned arguments = 0;
};

/// What `vprintf` prints. `arguments` points to the values, each aligned to its size.
Printed format_text(Machine& machine, const Op* op, unsigned lane, const std::string& format,
                    Address arguments);

}  // namespace smemlab::sim
