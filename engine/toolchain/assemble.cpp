#include "toolchain/assemble.h"

#include <fmt/format.h>

#include "process/process.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"
#include "toolchain/cache.h"

namespace smemlab::toolchain {
namespace fs = std::filesystem;

namespace {

/// Gives `code.cubin`, and what the assembler printed as `messages`.
CachedFiles run_ptxas(const Toolkit& toolkit, const std::string& ptx, int compute_capability,
                      const std::vector<std::string>& options, const fs::path& helpers) {
  const std::string architecture = fmt::format("sm_{}", compute_capability);
  std::vector<std::string> arguments{"-arch", architecture, "code.ptx", "-o", "code.cubin"};
  arguments.insert(arguments.end(), options.begin(), options.end());

  const auto fill = [&](const fs::path& folder) {
    write_file(folder / "code.ptx", ptx);
    process::Command command{.arguments = arguments, .folder = folder, .helpers = helpers};
    command.arguments.insert(command.arguments.begin(), toolkit.ptxas);
    const process::Finished finished = process::run_tool(command, std::chrono::minutes{5});
    if (finished.status != 0) {
      throw Error(fmt::format("ptxas cannot assemble the device code for {}:\n{}", architecture,
                              trim(finished.output)));
    }
    fs::remove(folder / "code.ptx");
    write_file(folder / "messages", finished.output);
  };
  std::vector<std::string> inputs = arguments;
  inputs.insert(inputs.end(), {ptx, identity(toolkit)});
  return user_cache().obtain(fingerprint(inputs), fill);
}

}  // namespace

std::string assemble(const Toolkit& toolkit, const std::string& ptx, int compute_capability,
                     const std::vector<std::string>& options, const fs::path& helpers) {
  return read_file(
      run_ptxas(toolkit, ptx, compute_capability, options, helpers).path("code.cubin"));
}

std::map<std::string, Resources> measure_resources(const Toolkit& toolkit, const std::string& ptx,
                                                   int compute_capability,
                                                   const fs::path& helpers) {
  const std::string messages = read_file(
      run_ptxas(toolkit, ptx, compute_capability, {"--verbose"}, helpers).path("messages"));
  std::map<std::string, Resources> all;
  std::string function;
  for (const std::string_view line : split_lines(messages)) {
    const auto word_before = [&](std::size_t end) {
      const std::string_view start = line.substr(0, end);
      return start.substr(start.rfind(' ') + 1);
    };
    const auto number_before = [&](std::string_view unit) {
      return line.find(unit) == std::string_view::npos
                 ? std::nullopt
                 : parse_integer<int>(word_before(line.find(unit)));
    };
    if (line.find("Function properties for") != std::string_view::npos)
      function = word_before(line.size());
    if (const auto bytes = number_before(" bytes stack frame")) all[function].local_bytes = *bytes;
    if (const auto registers = number_before(" registers")) all[function].registers = *registers;
  }
  return all;
}

}  // namespace smemlab::toolchain
