#include "tests/sim/kernels.h"

#include <algorithm>
#include <map>

#include "support/files.h"
#include "tests/common/paths.h"

namespace smemlab::sim {
namespace {

std::shared_ptr<const ptx::Image> link_kernels(Build build) {
  const auto folder = install_prefix() / "tests" / "sim";
  const std::string debug = read_file(folder / "debug.ptx");
  const std::string optimised = read_file(folder / "optimised.ptx");
  const std::array units{build == Build::debug ? ptx::Unit{debug, optimised, ""}
                                               : ptx::Unit{optimised, "", debug}};
  const auto find_source = [](const std::string& path) -> std::optional<model::SourceFile> {
    if (!path.ends_with("/kernels.cu")) return std::nullopt;
    return model::SourceFile{"kernels.cu", read_file(test::data("sim/kernels.cu"))};
  };
  return std::make_shared<ptx::Image>(ptx::link(units, find_source));
}

}  // namespace

std::shared_ptr<const ptx::Image> kernels_image(Build build) {
  static std::map<Build, std::shared_ptr<const ptx::Image>> images;
  auto& linked = images[build];
  if (!linked) linked = link_kernels(build);
  return linked;
}

Kernels::Kernels(const Options& options, Build build)
    : device(make_simulator(options)), rig(*device, kernels_image(build)) {}

std::uint32_t Kernels::line(const std::string& name) const {
  const std::string& text = rig.program().files.at(0).text;
  return 1 + std::ranges::count(text.substr(0, text.find("// <" + name + ">")), '\n');
}

std::uint32_t Kernels::line_of(const model::Event& event) const {
  return rig.program().locate(event.site, event.path).line;
}

}  // namespace smemlab::sim
