#include "runtime/protocol.h"

#include "model/json_keys.h"

namespace smemlab::model {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Detail, detailed, watched_blocks, wanted_launch, wanted_block,
                                   wanted_element)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SecondLooks, schedules, blocks, buffers, profiles, line_code,
                                   script)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GpuTable, id, name, measured, SMEMLAB_GPU_FIGURES)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Expectations, list, tolerance)
}  // namespace smemlab::model

namespace smemlab::sim {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Options, schedule, seed, detail, threads, architecture, most_ops)
}

namespace smemlab::toolchain {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnitFiles, debug_ptx, optimised_ptx, array_types_ptx)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceMap, aliases, texts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Toolkit, nvcc, version, ptxas, headers, host_compiler, nvrtc)
}  // namespace smemlab::toolchain

namespace smemlab::runtime {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Setup, units, sources, cuda_version, optimised, most_registers,
                                   host_variables, on_gpu, gpu_index, toolkit, helpers, simulator,
                                   probed, checked, timed, only_profiled, first_needless_launch,
                                   second_looks, gpu_table, expectations, readback_bytes, seconds,
                                   environment)

std::vector<std::string> Setup::ptxas_options() const {
  if (most_registers == Setup().most_registers) return {};
  return {"--maxrregcount=" + std::to_string(most_registers)};
}

std::vector<std::string> Setup::ptxas_options_for_a_unit() const {
  std::vector<std::string> options = ptxas_options();
  if (units.size() > 1) options.emplace_back("--compile-only");
  return options;
}

std::string encode(const Setup& setup) {
  std::string bytes;
  nlohmann::json::to_msgpack(setup, bytes);
  return bytes;
}

Setup decode_setup(const std::string& bytes) { return nlohmann::json::from_msgpack(bytes); }

Notice make_notice(Notice::Kind kind, std::string_view text, const Frames& frames) {
  Notice notice{.kind = kind, .frames = frames};
  text.copy(notice.text.data(), notice.text.size() - 1);
  return notice;
}

}  // namespace smemlab::runtime
