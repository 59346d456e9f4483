#include "gpu/plain_code.h"

#include <algorithm>
#include <cstring>

namespace smemlab::gpu {
namespace {

// It ends a block that has run with probes. The constant holds `Config::marks` and `Config::mark`.
constexpr std::string_view prologue_ptx = R"(.version 8.0
.target sm_75
.address_size 64
.const .align 8 .u64 smemlab_marks[2];
.func prologue() {
  .reg .b32 %smemlab_r<6>;
  .reg .b64 %smemlab_d<2>;
  .reg .pred %smemlab_p;
  mov.u32 %smemlab_r0, %ctaid.x;
  mov.u32 %smemlab_r1, %ctaid.y;
  mov.u32 %smemlab_r2, %ctaid.z;
  mov.u32 %smemlab_r3, %nctaid.x;
  mov.u32 %smemlab_r4, %nctaid.y;
  mad.lo.u32 %smemlab_r1, %smemlab_r2, %smemlab_r4, %smemlab_r1;
  mad.lo.u32 %smemlab_r0, %smemlab_r1, %smemlab_r3, %smemlab_r0;
  ld.const.u64 %smemlab_d0, [smemlab_marks];
  ld.const.u32 %smemlab_r5, [smemlab_marks+8];
  setp.ne.u64 %smemlab_p, %smemlab_d0, 0;
  mad.wide.u32 %smemlab_d1, %smemlab_r0, 4, %smemlab_d0;
  @%smemlab_p ld.global.u32 %smemlab_r0, [%smemlab_d1];
  setp.eq.and.u32 %smemlab_p, %smemlab_r0, %smemlab_r5, %smemlab_p;
  @%smemlab_p ret;
})";

void add_prologues(ptx::Module& module) {
  const ptx::Module own = ptx::parse(prologue_ptx);
  const ptx::Function& prologue = own.functions.front();
  module.variables.push_back(own.variables.front());
  for (ptx::Function& kernel : module.functions) {
    if (!kernel.is_kernel || !kernel.defined) continue;
    kernel.variables.insert(kernel.variables.end(), prologue.variables.begin(),
                            prologue.variables.end());
    kernel.body.insert(kernel.body.begin(), prologue.body.begin(), prologue.body.end());
    for (auto& [name, index] : kernel.labels) index += prologue.body.size();
  }
}

void copy_bytes(device::Device& device, device::Address to, device::Address from,
                std::uint64_t size) {
  std::vector<std::uint8_t> bytes(size);
  device.read(from, bytes);
  device.write(to, bytes);
}

}  // namespace

PlainCode::PlainCode(PlainBuild build, const ptx::Image& checked, device::Device& probed)
    : checked_(checked),
      probed_(probed),
      device_(std::move(build.device)),
      image_(std::make_shared<ptx::Image>(std::move(build.image))),
      reach_(image_->module) {
  if (ptx::Reach(checked.module).calls_through_pointers())
    throw Error("the two builds would not agree on a function's address");
  add_prologues(image_->module);
  device_->load(image_);
}

const PlainCode::Kernel& PlainCode::kernel_for(const model::Launch& launch) {
  const auto [entry, is_new] = kernels_.try_emplace(launch.kernel);
  Kernel& kernel = entry->second;
  const std::string& symbol = checked_.program.kernels[launch.kernel].symbol;
  const std::vector<model::Kernel>& all = image_->program.kernels;
  const auto own = std::ranges::find(all, symbol, &model::Kernel::symbol);
  if (!is_new || own == all.end()) return kernel;
  const std::set<std::string> reached = reach_.from(symbol);
  for (const ptx::Variable& variable : image_->module.variables) {
    // Each build numbers its strings and tables as it likes.
    const bool is_compilers = variable.name.starts_with('$') ||
                              variable.name.starts_with("__unnamed") ||
                              variable.name.starts_with("__cudart");
    if (variable.space == ptx::Space::shared || is_compilers || !reached.contains(variable.name))
      continue;
    const auto there = probed_.symbol(variable.name);
    const auto here = device_->symbol(variable.name);
    if (!here) continue;
    if (!there || there->size != here->size || !variable.relocations.empty()) return kernel;
    kernel.variables.push_back({*there, here->address, variable.space == ptx::Space::constant});
  }
  kernel.id = own - all.begin();
  return kernel;
}

bool PlainCode::can_run(const device::LaunchRequest& request) {
  const Kernel& kernel = kernel_for(request.launch);
  for (const std::vector<std::uint8_t>& argument : request.arguments) {
    for (std::size_t at = 0; at + sizeof(device::Address) <= argument.size();
         at += sizeof(device::Address)) {
      device::Address address = 0;
      std::memcpy(&address, &argument[at], sizeof address);
      if (std::ranges::any_of(kernel.variables, [&](const Variable& each) {
            return address - each.probed.address < each.probed.size;
          }))
        return false;
    }
  }
  return kernel.id != model::no_id;
}

std::optional<device::LaunchFailure> PlainCode::launch(device::LaunchRequest request,
                                                       const log::Config& config) {
  const Kernel& kernel = kernel_for(request.launch);
  const std::array<std::uint64_t, 2> marks{reinterpret_cast<device::Address>(config.marks),
                                           config.mark};
  if (std::exchange(marks_, marks) != marks)
    device_->write(device_->symbol("smemlab_marks")->address,
                   {reinterpret_cast<const std::uint8_t*>(marks.data()), sizeof marks});
  for (const Variable& each : kernel.variables)
    copy_bytes(*device_, each.own, each.probed.address, each.probed.size);
  request.launch.kernel = kernel.id;
  model::Unobserved nobody;
  auto failure = device_->launch(request, nobody);
  for (const Variable& each : kernel.variables) {
    if (!failure && !each.is_constant)
      copy_bytes(*device_, each.probed.address, each.own, each.probed.size);
  }
  return failure;
}

}  // namespace smemlab::gpu
