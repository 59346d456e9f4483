#include "runtime/core/profiler.h"

#include <fmt/format.h>

#include <algorithm>

#include "ptx/debug/names.h"
#include "runtime/core/occupancy.h"
#include "support/files.h"
#include "support/text.h"

namespace smemlab::runtime {
namespace {

constexpr std::uint32_t most_profiles = 256;
/// Beyond so many launches of a kernel, only one of a new shape gets a profile.
constexpr std::uint32_t usual_profiles_of_a_kernel = 16;
/// About three seconds of the simulator.
constexpr double most_ops_of_whole_launches = 3e8;
constexpr std::size_t most_instructions_of_a_line = 200;

void copy_pages(Memory& memory, device::SavedRegion& region) {
  region.for_each_page([&](auto /*page*/, auto first, auto end, auto offset) {
    auto page = std::make_shared<device::SavedPage>();
    memory.read(region.start + offset, std::span(page->bytes).subspan(first, end - first));
    region.pages.push_back(std::move(page));
  });
}

}  // namespace

void Profiler::assemble() {
  Setup optimised = setup_;
  optimised.optimised = true;
  optimised.on_gpu = false;
  image_ = std::make_shared<const ptx::Image>(link_units(optimised));
  const int capability = setup_.gpu_table.capability();
  try {
    resources_ = measure_kernels(setup_, capability);
    if (!setup_.second_looks.line_code) return;
    for (const toolchain::UnitFiles& unit : setup_.units) {
      for (auto& [symbol, code] :
           toolchain::disassemble(setup_.toolkit, read_file(unit.optimised_ptx), capability,
                                  setup_.helpers, setup_.ptxas_options_for_a_unit()))
        machine_code_[ptx::demangle(symbol)] = std::move(code);
    }
  } catch (const Error& error) {
    assembler_failure_ = error.what();
  }
}

profile::Subject Profiler::subject_of(const Kernel& kernel,
                                      const device::LaunchRequest& request) const {
  const std::string name = ptx::demangle(kernel.symbol);
  const std::vector<model::Kernel>& kernels = image_->program.kernels;
  const auto own = std::ranges::find(
      kernels, name, [](const model::Kernel& each) { return ptx::demangle(each.symbol); });
  if (own == kernels.end() || !resources_.contains(name))
    throw Error(assembler_failure_.empty() ? "the optimised build lacks this kernel"
                                           : assembler_failure_);
  profile::Subject subject{
      .image = image_,
      .saved = {request.launch, request.arguments},
      .shared_bytes = resources_.at(name).shared_bytes + request.launch.dynamic_bytes,
      .resources = resources_.at(name),
      .deadline = request.deadline,
      .is_rough = setup_.second_looks.profiles == model::SecondLooks::Profiles::with_advice};
  subject.saved.launch.kernel = own - kernels.begin();
  for (const auto& [start, allocation] : memory_.allocations()) {
    if (allocation.kind == Allocation::Kind::symbol) continue;
    subject.saved.memory.push_back({.start = start, .size = allocation.size});
    if (allocation.name != Allocation().name) subject.names[start] = allocation.name;
  }
  for (const auto& [start, variable] : code_.variables()) {
    subject.saved.memory.push_back({.start = start,
                                    .size = variable.size,
                                    .is_constant = variable.is_constant,
                                    .symbol = variable.symbol});
    copy_pages(memory_, subject.saved.memory.back());
    subject.names[start] = ptx::source_name(variable.symbol);
  }
  subject.read = [this](Address from, std::span<std::uint8_t> bytes) {
    const Allocation* around = memory_.find(from);
    if (around != nullptr && around->kind != Allocation::Kind::symbol) memory_.read(from, bytes);
  };
  return subject;
}

std::vector<model::LineCode> Profiler::code_of(const model::Kernel& kernel) const {
  const model::Program& program = image_->program;
  std::map<model::Location, model::LineCode> lines;
  const auto add = [](std::vector<std::string>& code, const std::string& text) {
    if (code.size() <= most_instructions_of_a_line)
      code.push_back(code.size() < most_instructions_of_a_line ? text : "\u2026");
  };
  const ptx::Instruction* last = nullptr;
  for (const ptx::Instruction& each : image_->module.function(kernel.symbol)->body) {
    const ptx::Instruction* written = each.stands_for ? each.stands_for.get() : &each;
    if (std::exchange(last, written) != written)
      add(lines[program.locate(each.site, 0)].ptx, ptx::print(*written));
  }
  if (const auto found = machine_code_.find(ptx::demangle(kernel.symbol));
      found != machine_code_.end()) {
    for (const auto& [text, places] : found->second) {
      for (const auto& [file, line] : places) {
        const auto own = std::ranges::find(
            program.files, setup_.sources.user_path(file).value_or(""), &model::SourceFile::path);
        if (own == program.files.end()) continue;
        if (text != "NOP")
          add(lines[{static_cast<model::Id>(own - program.files.begin()), line}].machine, text);
        break;
      }
    }
  }
  std::vector<model::LineCode> code;
  for (auto& [location, line] : lines) {
    if (location.known()) code.emplace_back(std::move(line)).location = location;
  }
  return code;
}

std::optional<model::Profile> Profiler::take(const Kernel& kernel,
                                             const device::LaunchRequest& request) {
  const model::Launch& launch = request.launch;
  const auto& [grid, block] = std::tie(launch.grid, launch.block);
  const Shape shape{kernel.id,
                    {grid.x, grid.y, grid.z, block.x, block.y, block.z, launch.dynamic_bytes}};
  std::uint32_t& launches = launches_[kernel.id];
  if (all_launches_ == most_profiles ||
      (launches >= usual_profiles_of_a_kernel && known_.contains(shape)))
    return std::nullopt;
  ++all_launches_;
  const auto [known, is_new] = known_[shape].try_emplace(request.arguments);
  profile::Profiled& profiled = known->second;
  if (is_new) {
    if (!image_) assemble();
    try {
      const profile::Subject subject = subject_of(kernel, request);
      profiled = profile::make_profile(subject, setup_.gpu_table);
      if (setup_.second_looks.line_code && launches == 0)
        profiled.profile.code = code_of(image_->program.kernels[subject.saved.launch.kernel]);
      profiled.profile.move_lines(image_->program, program_);
    } catch (const Error& error) {
      const model::GpuTable& gpu = setup_.gpu_table;
      profiled.profile = {0,      kernel.name, grid,         block,
                          gpu.id, gpu.name,    gpu.measured, error.what()};
    }
  }
  ++launches;
  ops_of_a_block_[kernel.id] = profiled.ops / static_cast<double>(grid.count());
  model::Profile result = profiled.profile;
  result.launch = launch.index;
  profiled.profile.code.clear();
  return result;
}

bool Profiler::can_afford(const model::Launch& launch) {
  const double ops = ops_of_a_block_[launch.kernel] * static_cast<double>(launch.grid.count());
  if (ops_spent_ + ops > most_ops_of_whole_launches) return false;
  ops_spent_ += ops;
  return true;
}

void Profiler::afford_no_more() { ops_spent_ = most_ops_of_whole_launches; }

}  // namespace smemlab::runtime
