#include "toolchain/interface.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "ptx/debug/names.h"
#include "ptx/module.h"
#include "support/text.h"

namespace smemlab::toolchain {
namespace {

using ptx::demangle;

/// Not a string literal, a function's static variable or a header's private constant.
bool host_can_name(const ptx::Variable& variable) {
  const std::string& name = variable.name;
  return (variable.space == ptx::Space::global || variable.space == ptx::Space::constant) &&
         !name.starts_with('$') && !name.starts_with("__") && !name.starts_with("_ZZ") &&
         !name.starts_with("_ZTV") && name.find("_INTERNAL_") == std::string::npos;
}

}  // namespace

Interface::Interface(std::string_view ptx) {
  const ptx::Module module = ptx::parse(ptx);
  for (const ptx::Function& function : module.functions) {
    if (!function.is_kernel) continue;
    std::vector<std::uint64_t>& sizes = symbols_.kernels[function.name];
    for (const ptx::Variable& parameter : function.parameters) sizes.push_back(parameter.size());
  }
  for (const ptx::Variable& variable : module.variables) {
    if (host_can_name(variable)) symbols_.variables[variable.name] = variable.size();
  }
}

std::vector<std::string> Interface::template_instances() const {
  constexpr std::string_view result_type = "void ";  // only a template's symbol has it
  std::vector<std::string> names;
  for (const auto& [symbol, sizes] : symbols_.kernels) {
    const std::string name = demangle(symbol);
    if (!name.starts_with(result_type)) continue;
    names.push_back(name.substr(result_type.size(), name.find(">(") + 1 - result_type.size()));
  }
  return names;
}

std::map<std::string, std::string> Interface::renamings(const Interface& offered) const {
  const auto plain = [](const std::string& symbol) {
    return replace_all(replace_all(demangle(symbol), " const", ""), " restrict", "");
  };
  std::map<std::string, std::string> renamed;
  for (const auto& [symbol, sizes] : symbols_.kernels) {
    if (offered.symbols_.kernels.contains(symbol)) continue;
    for (const auto& [theirs, their_sizes] : offered.symbols_.kernels) {
      if (symbols_.kernels.contains(theirs) || plain(theirs) != plain(symbol)) continue;
      renamed[theirs] = symbol;
      break;
    }
  }
  return renamed;
}

std::optional<std::string> Interface::unmet_by(const Interface& offered) const {
  for (const auto& [symbol, sizes] : symbols_.kernels) {
    const auto found = offered.symbols_.kernels.find(symbol);
    if (found != offered.symbols_.kernels.end() && found->second == sizes) continue;
    return fmt::format("the host program needs the kernel `{}`: {}", demangle(symbol),
                       offered.symbols_.kernels.contains(ptx::source_name(symbol)) &&
                               found == offered.symbols_.kernels.end()
                           ? "declare it without `extern \"C\"`"
                           : "keep its name and its parameters");
  }
  for (const auto& [symbol, size] : symbols_.variables) {
    const auto found = offered.symbols_.variables.find(symbol);
    if (found != offered.symbols_.variables.end() && found->second == size) continue;
    return fmt::format("the host program needs the variable `{}`: keep its name and its {} bytes",
                       demangle(symbol), size);
  }
  return std::nullopt;
}

std::optional<std::string> Interface::fit(std::span<std::string> builds) const {
  const Interface offered(builds.front());
  if (!unmet_by(offered)) return std::nullopt;
  for (const auto& [theirs, ours] : renamings(offered)) {
    for (std::string& ptx : builds) ptx = replace_all(ptx, theirs, ours);
  }
  return unmet_by(Interface(builds.front()));
}

}  // namespace smemlab::toolchain
