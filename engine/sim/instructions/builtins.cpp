// The functions that the driver links to device code (PTX Writer's Guide, "System calls").

#include <driver_types.h>

#include <algorithm>
#include <cstdio>

#include "sim/instructions/lanes.h"
#include "sim/instructions/print.h"

namespace smemlab::sim {
namespace {

constexpr std::size_t max_arguments = 5;
constexpr std::size_t most_kept_output = std::size_t{32} << 20;
using Arguments = std::array<u64, max_arguments>;
using Builtin = u64 (*)(Machine&, const Op*, unsigned lane, const Arguments&);

template <Builtin Function>
const Op* call_builtin(Machine& machine, const Op* op) {
  machine.require_turn();
  const Call& call = machine.frame->routine->calls[op->immediate];
  std::array<Row<u64>, max_arguments> rows{};
  for (std::size_t index = 0; index < call.arguments.size(); ++index) {
    gather(machine.registers, call.arguments[index], rows[index]);
  }
  Row<u64> results{};
  for_each_lane(machine.lanes, [&](unsigned lane) {
    Arguments arguments{};
    std::ranges::transform(rows, arguments.begin(), [&](const auto& each) { return each[lane]; });
    results[lane] = Function(machine, op, lane, arguments);
  });
  for (const Slot result : call.results) scatter(machine.registers, result, results, machine.lanes);
  return op + 1;
}

u64 print(Machine& machine, const Op* op, unsigned lane, const Arguments& arguments) {
  if (arguments[0] == 0) return ~u64{0};
  if (machine.logged != nullptr) return 0;  // the first run has printed it
  const Printed printed =
      format_text(machine, op, lane, read_string(machine, lane, arguments[0]), arguments[1]);
  if (std::string* kept = machine.rerun.printed) {
    if (kept->size() > most_kept_output) machine.give_up(op, "the launch prints too much", true);
    *kept += printed.text;
  } else {
    std::fwrite(printed.text.data(), 1, printed.text.size(), stdout);
  }
  constexpr u64 ops_for_a_print = 20;  // and one for each byte
  machine.last_clock -= std::min(machine.last_clock, ops_for_a_print + printed.text.size());
  machine.printed = true;
  return printed.arguments;
}

u64 fail_assertion(Machine& machine, const Op* op, unsigned lane, const Arguments& arguments) {
  machine.fail(op, cudaErrorAssert,
               machine.thread_name(lane) + " failed the assertion `" +
                   read_string(machine, lane, arguments[0]) + "`");
}

u64 allocate(Machine& machine, const Op* /*op*/, unsigned /*lane*/, const Arguments& arguments) {
  try {
    return machine.memory.allocate(arguments[0], Allocation::Kind::heap).address;
  } catch (const device::CudaError&) {
    return 0;
  }
}

u64 release(Machine& machine, const Op* op, unsigned lane, const Arguments& arguments) {
  try {
    if (arguments[0] != 0 && machine.logged == nullptr)
      machine.memory.free(arguments[0], Allocation::Kind::heap);
  } catch (const device::CudaError&) {
    machine.fail(op, cudaErrorLaunchFailure,
                 machine.thread_name(lane) +
                     " frees a pointer that is already free, or not from `malloc` in a kernel");
  }
  return 0;
}

}  // namespace

Handler builtin(const Call& call) {
  if (call.function->defined || call.arguments.size() > max_arguments) return nullptr;
  const std::string& name = call.function->name;
  if (name == "vprintf") return call_builtin<print>;
  if (name == "__assertfail") return call_builtin<fail_assertion>;
  if (name == "malloc") return call_builtin<allocate>;
  return name == "free" ? call_builtin<release> : nullptr;
}

}  // namespace smemlab::sim
