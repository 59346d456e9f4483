#include <fmt/format.h>

#include <algorithm>

#include "runtime/protocol.h"
#include "support/files.h"
#include "support/text.h"

namespace smemlab::runtime {
namespace {

/// Prebuilt lessons may come from a newer toolkit than the user's, whose `ptxas` would refuse their
/// PTX by its number alone. CUDA 12.0 takes PTX 8.0 and 13.0 takes 9.0; within a major release the
/// minor number falls behind by one at most.
void lower_version(ptx::Module& module, int toolkit_version) {
  const std::string known = fmt::format("{}.{}", (toolkit_version / 1000) - 4,
                                        std::max((toolkit_version % 1000 / 10) - 1, 0));
  if (ptx::is_newer(module.version, known)) module.version = known;
}

/// `ptxas` would have refused the file, but a checked program's build never runs it.
void check_constants(const ptx::Image& image, std::size_t files) {
  constexpr std::uint64_t most_bytes = 65536;
  std::uint64_t total = 0;
  std::uint64_t largest = 0;
  for (const ptx::Variable& variable : image.module.variables) {
    if (variable.space != ptx::Space::constant || variable.name == ptx::grid_workspace) continue;
    total += variable.size();
    largest = std::max(largest, variable.size());
  }
  if (largest <= most_bytes && total <= most_bytes * files) return;
  throw Error(
      fmt::format("the program has {} of `__constant__` data, and `nvcc` refuses more than {} in a "
                  "file: make the largest array `__device__`",
                  counted(total, "byte"), with_commas(most_bytes)));
}

}  // namespace

ptx::Image link_units(const Setup& setup) {
  std::vector<ptx::Unit> units;
  for (const toolchain::UnitFiles& files : setup.units) {
    const std::string debug = read_file(files.debug_ptx);
    const std::string optimised = read_file(files.optimised_ptx);
    const std::string array_types =
        files.array_types_ptx.empty() ? "" : read_file(files.array_types_ptx);
    units.push_back(
        setup.optimised
            ? ptx::Unit{.ptx = optimised,
                        .debug_ptx = array_types.empty() ? debug : array_types,
                        .is_optimised = true}
            : ptx::Unit{.ptx = debug, .optimised_ptx = optimised, .debug_ptx = array_types});
    units.back().is_plain = setup.on_gpu && !setup.probed;
  }
  ptx::Image image =
      ptx::link(units, [&](const std::string& seen) -> std::optional<model::SourceFile> {
        const auto path = setup.sources.user_path(seen);
        if (!path) return std::nullopt;
        return model::SourceFile{*path, setup.sources.text(*path)};
      });
  check_constants(image, units.size());
  if (setup.on_gpu) lower_version(image.module, setup.toolkit.version);
  return image;
}

}  // namespace smemlab::runtime
