#include "gpu/probes/instrument.h"

#include <algorithm>
#include <iterator>

#include "device/unsupported.h"
#include "gpu/probes/rewriter.h"

namespace smemlab::gpu {
namespace {

constexpr std::string_view library_ptx =
#include "library.ptx.inc"
    ;

/// A kernel reports the addresses of its callees' arrays too, so it must be able to name them.
void hoist_shared_variables(ptx::Module& module) {
  const auto is_shared = [](const ptx::Variable& each) { return each.space == ptx::Space::shared; };
  for (ptx::Function& function : module.functions) {
    std::ranges::copy_if(function.variables, std::back_inserter(module.variables), is_shared);
    std::erase_if(function.variables, is_shared);
  }
  module.variables.push_back({.space = ptx::Space::shared,
                              .name = dynamic_marker,
                              .type = "b8",
                              .alignment = 16,
                              .count = 0,
                              .linkage = "extern"});
}

/// Probes cost registers, so a kernel's own limits may be too tight for them, or too loose for its
/// block. One limit that fits 1,024 threads replaces them; the runtime enforces
/// `__launch_bounds__`.
void limit_registers(ptx::Function& kernel) {
  kernel.directives.erase("maxntid");
  kernel.directives.erase("minnctapersm");
  kernel.directives["maxnreg"] = {64};
}

}  // namespace

ProbedCode instrument(const ptx::Image& image, const model::Detail& detail) {
  const ptx::Module library = ptx::parse(library_ptx);
  ProbedCode code{.image = image, .needs = find_needs(image.module)};
  ptx::Module& module = code.image.module;
  hoist_shared_variables(module);
  for (std::size_t i = 0; i < module.functions.size(); ++i) {
    ptx::Function& function = module.functions[i];
    if (!function.defined) continue;
    write_probes(image.module.functions[i], function, {image, library, detail, code});
    if (function.is_kernel) limit_registers(function);
  }
  for (ptx::Function& function : module.functions) {
    if (function.defined || device::is_built_in(function)) continue;
    function.defined = true;
    function.linkage.clear();
    function.body = {{.opcode = "trap"}};
  }
  for (ptx::Variable& variable : module.variables) variable.array = model::no_id;
  for (model::Kernel& kernel : code.image.program.kernels) kernel.arrays.clear();
  module.variables.insert(module.variables.end(), library.variables.begin(),
                          library.variables.end());
  for (const ptx::Function& function : library.functions) {
    module.functions.emplace_back(function).linkage.clear();
  }
  return code;
}

}  // namespace smemlab::gpu
