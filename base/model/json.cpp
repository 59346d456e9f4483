#include "model/json.h"

#include "model/json_keys.h"
#include "model/packing.h"
#include "model/script.h"

namespace smemlab::model {
using nlohmann::json;

static void to_json(json& pair, const MemoryAddress& address) {
  pair = json::array({address.origin(), address.offset()});
}

static void from_json(const json& pair, MemoryAddress& address) {
  address = {pair.at(0).get<Id>(), pair.at(1).get<std::int64_t>()};
}

void to_json(json& text, Cause cause) { text = name(cause); }

void from_json(const json& text, Cause& cause) {
  cause = cause_named(text.get<std::string>()).value_or(Cause::unknown);
}

SMEMLAB_JSON(Location, file, line)
SMEMLAB_JSON(SourceFile, path, text)
SMEMLAB_JSON(Member, name, type, offset)
SMEMLAB_JSON(Type, kind, name, size, element, count, members)
SMEMLAB_JSON(SharedArray, name, type, declared, dynamic, size, alignment)
SMEMLAB_JSON(Scope, parent, function)
SMEMLAB_JSON(Variable, name, type, declared, scope)
SMEMLAB_JSON(Site, location, scope)
SMEMLAB_JSON(Parameter, name, type)
SMEMLAB_JSON(Kernel, name, symbol, declared, parameters, arrays)
SMEMLAB_JSON(Program, files, types, arrays, scopes, variables, sites, calls, kernels)
SMEMLAB_JSON(Dim3, x, y, z)
SMEMLAB_JSON(Placement, array, offset, size)
SMEMLAB_JSON(Buffer, name, type, address, size, row_length, row_parameter, used_columns,
             is_constant)
SMEMLAB_JSON(Launch, index, kernel, grid, block, dynamic_bytes, shared_bytes, placements, buffers)
SMEMLAB_JSON(Moment, launch, block, position)
SMEMLAB_JSON(Witness, moment, thread, address)
SMEMLAB_JSON(HostPlace, fact, stack, role)
SMEMLAB_JSON(Finding, kind, message, remedy, count, locations, witnesses, variables, space, cause,
             facts, host_places)
SMEMLAB_JSON(Provenance, engine, device, schedule, seed, optimised, format)
SMEMLAB_JSON(Allocation, kind, size, name, element_type, address)
SMEMLAB_JSON(HostRange, allocation, offset, size)
SMEMLAB_JSON(HostEvent, kind, stream, asynchronous, number, to, from)
SMEMLAB_JSON(HostActivity, allocations, events, truncated)
SMEMLAB_JSON(Coverage, launches, blocks, blocks_checked, shared_accesses, global_accesses,
             unchecked, launches_repeated)
SMEMLAB_JSON(LineTotals, location, reads, writes, instructions, wavefronts, conflicts, global_reads,
             global_writes, sectors)
SMEMLAB_JSON(LaunchTotals, launch, lines)
SMEMLAB_JSON(OutputShape, name, row_length, block, first)
SMEMLAB_JSON(FetchedOutput, shape, element_type, address, pitch, launch, written_at, reference)
SMEMLAB_JSON(BufferState, buffer, any_marks, lowest, highest, reference)
SMEMLAB_JSON(Formula::Writer, launch, block, who, location)
SMEMLAB_JSON(Formula::Source, address, size)
SMEMLAB_JSON(Formula, writer, lines, notes, through, locations, sources)
SMEMLAB_JSON(NumberPlace, buffer, index)
SMEMLAB_JSON(Inspection, launch, chosen, formula)
SMEMLAB_JSON(Readback, name, element_type, after_launches, size, address)
SMEMLAB_JSON(Expectation, output, reference)
SMEMLAB_JSON(ComparedOutput, expectation, elements, wrong)
SMEMLAB_JSON(OutputChecks, compared, offered, is_against_version)
SMEMLAB_JSON(Outcome, exit_code, standard_output, standard_error, is_of_launches)
SMEMLAB_JSON(Problem, kind, message, location, past_limit)
SMEMLAB_JSON(Timing, launch, kernel, parameters, median_us, low_us, high_us, busy)
SMEMLAB_JSON(PartTime, part, us)
SMEMLAB_JSON(Traffic, instructions, active_lanes, flop, loaded_bytes, load_sectors, store_sectors,
             local_sectors, shared_wavefronts, bank_conflicts, l2_bytes, device_bytes)
SMEMLAB_JSON(NextStep, cause, text, location, saving)
SMEMLAB_JSON(AdviceWorth, kind, location, saving)
SMEMLAB_JSON(LineCode, location, ptx, machine)
SMEMLAB_JSON(Profile, launch, kernel, grid, block, gpu, gpu_name, gpu_is_measured, failure,
             registers, spill_bytes, local_bytes, shared_bytes, occupancy, occupancy_bound,
             blocks_sampled, traffic, parts, limit, estimate_us, reason, steps, worths, code,
             measured_us, measured_on, was_busy)
SMEMLAB_JSON(FailingSchedule, schedule, seed, symptom)
SMEMLAB_JSON(ScheduleSearch, found, tried, launches, partial, skipped)
SMEMLAB_JSON(Element, name, space, address, type, size, row_length)
SMEMLAB_JSON(ElementStore, moment, thread, location, value)
SMEMLAB_JSON(ElementFate, element, value, writer, is_final, store, grid, block, block_accesses,
             repeated_in)
SMEMLAB_JSON(Trace, label, lesson, fingerprint, outcome, plain_outcome, timings, schedule_search)
SMEMLAB_JSON(Diagnostic, file, line, message)
SMEMLAB_JSON(NumberLayout::Number, offset, type, path)
SMEMLAB_JSON(NumberLayout, stride, numbers)
SMEMLAB_JSON(ScriptCall, kind, to, from, size, value, name, bytes, layout, is_judged, in_any_order,
             is_whole_buffer, stream, event, grid, block, dynamic_bytes, dynamic_limit,
             is_cooperative, arguments, stack, place)
SMEMLAB_JSON(Symbols, kernels, variables)
SMEMLAB_JSON(CompiledCode::Unit, debug, optimised, array_types)
SMEMLAB_JSON(CompiledCode, units, aliases, texts, error, errors)
SMEMLAB_JSON(Script, calls, files, symbols, cuda_version, reference, code)
SMEMLAB_JSON(Scripts, hosts, codes, endings)

template <typename T>
std::string to_message_pack(const T& value) {
  std::string bytes;
  json::to_msgpack(value, bytes);
  return bytes;
}

template <typename T>
void from_message_pack(std::string_view bytes, T& value) {
  try {
    json::from_msgpack(bytes).get_to(value);
  } catch (const json::exception& error) {
    throw damaged(error.what());
  }
}

template <typename T>
std::string to_json_text(const T& value) {
  return json(value).dump(-1, ' ', false, json::error_handler_t::replace);
}

template <typename T>
void from_json_text(std::string_view text, T& value) {
  try {
    json::parse(text).get_to(value);
  } catch (const json::exception& error) {
    throw damaged(error.what());
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define SMEMLAB_CHUNK(T)                       \
  template std::string to_json_text(const T&); \
  template void from_json_text(std::string_view, T&);
#define SMEMLAB_MESSAGE(T)                        \
  template std::string to_message_pack(const T&); \
  template void from_message_pack(std::string_view, T&);
// NOLINTEND(bugprone-macro-parentheses)

SMEMLAB_CHUNK(Provenance)
SMEMLAB_CHUNK(Program)
SMEMLAB_CHUNK(Coverage)
SMEMLAB_CHUNK(std::vector<Finding>)
SMEMLAB_CHUNK(std::vector<LineTotals>)
SMEMLAB_CHUNK(HostActivity)
SMEMLAB_CHUNK(Launch)
SMEMLAB_CHUNK(Readback)
SMEMLAB_CHUNK(Problem)
SMEMLAB_CHUNK(ElementFate)
SMEMLAB_CHUNK(OutputChecks)
SMEMLAB_CHUNK(LaunchTotals)
SMEMLAB_CHUNK(Profile)
SMEMLAB_CHUNK(FetchedOutput)
SMEMLAB_CHUNK(BufferState)
SMEMLAB_CHUNK(Inspection)
SMEMLAB_CHUNK(Trace)
SMEMLAB_MESSAGE(ScriptCall)
SMEMLAB_MESSAGE(Script)
SMEMLAB_MESSAGE(Scripts)

}  // namespace smemlab::model
