#include "toolchain/device_build.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "support/text.h"
#include "toolchain/diagnostics.h"
#include "toolchain/embedded.h"
#include "toolchain/interface.h"
#include "toolchain/private_arrays.h"
#include "toolchain/workspace.h"

namespace smemlab::toolchain {
namespace fs = std::filesystem;
namespace {

/// Part of every key: change it when the same sources would give other files.
constexpr const char* nvrtc_recipe = "nvrtc 11";
constexpr std::chrono::seconds nvrtc_time_limit{60};
constexpr const char* obstacle_file = "obstacle";

/// Writes the file that includes all others, and gives the options for compiling it.
std::vector<std::string> stage(const SourceTree& tree, const Workspace& workspace,
                               const Toolkit& toolkit) {
  for (const auto& [name, text] : stand_in_headers()) {
    write_file(workspace.path() / "stand-ins" / name, text);
  }
  std::vector<std::string> options{"-arch=compute_75", "-w", "-I."};
  // For a cache of its own, NVRTC would start the GPU's driver, which takes longer than compiling.
  if (toolkit.version >= 12090) options.emplace_back("--no-cache");
  std::string unit = "#include \"stand-ins/prelude.h\"\n";
  for (const auto* group : {&tree.pre_includes(), &tree.files()}) {
    for (const SourceTree::File& file : *group) {
      unit += fmt::format("#include \"{}\"\n", file.name);
      options.push_back("-I" + file.folder);
    }
  }
  write_file(workspace.path() / "unit.cu", unit);
  for (const std::string& folder : tree.include_folders()) options.push_back("-I" + folder);
  for (const fs::path& folder :
       {fs::path("stand-ins"), toolkit.headers, toolkit.headers / "cccl"}) {
    options.push_back("-I" + folder.string());
  }
  for (const std::string& definition : tree.defines()) options.push_back("-D" + definition);
  return options;
}

/// Throws the error if it is the user's own. Otherwise `nvcc` may well accept the code.
std::string obstacle_in(const std::string& output, const SourceMap& map) {
  const CompileError failure = compile_error(output, map);
  if (failure.errors().empty()) throw CompileError(failure);
  const Diagnostic& first = failure.errors().front();
  if (output.starts_with("__nv_name_map")) {
    return "a kernel template that the host program launches does not fit: " + first.message;
  }
  const auto says = [&](std::string_view words) {
    return first.message.find(words) != std::string::npos;
  };
  if (first.line != 0 && !says("open source file") && !says("JIT mode")) {
    throw CompileError(failure);
  }
  return fmt::format("{}only device code and the C standard headers can be used here: {}",
                     first.line == 0 ? "" : fmt::format("line {}: ", first.line), first.message);
}

/// Fills `entry` with the PTX, or gives the obstacle.
std::optional<std::string> compile(const SourceTree& tree, const Build& program,
                                   const Toolkit& toolkit, const fs::path& entry, const Job& job) {
  if (toolkit.nvrtc.empty()) {
    throw MissingTool(fmt::format("the CUDA toolkit of {} has no NVRTC library: install it",
                                  toolkit.nvcc.string()));
  }
  if (program.units().size() != 1) return "the host program is not made of one CUDA file";
  const Interface expected(read_file(program.units()[0].debug_ptx));
  const Workspace workspace(tree);
  std::vector<std::string> options = stage(tree, workspace, toolkit);
  // NVRTC writes no debug info for a `__shared__` variable inside a function, unless it is
  // `extern`. A twin of the code in which those are plain locals has their types and lines.
  const Workspace twin(tree);
  stage(tree, twin, toolkit);
  for (const SourceTree::File& file : tree.files()) {
    write_file(twin.path() / file.name, without_shared(read_file(twin.path() / file.name)));
  }
  for (const std::string& name : expected.template_instances()) options.push_back("--name=" + name);

  const UnitFiles made = unit_files(workspace.path(), 0);
  const auto nvrtc = [&](const Workspace& where, const fs::path& output,
                         std::vector<std::string> words) {
    words.insert(words.begin(),
                 {library_folder() / "smemlab-nvrtc", toolkit.nvrtc, "unit.cu", output});
    words.insert(words.end(), options.begin(), options.end());
    return where.command(std::move(words));
  };
  const std::array steps{nvrtc(workspace, made.debug_ptx, {"-G"}),
                         nvrtc(workspace, made.optimised_ptx, {"-lineinfo"}),
                         nvrtc(twin, made.twin_ptx, {"-G", "-default-device"})};
  const std::vector<Finished> finished = run_tools(steps, nvrtc_time_limit, job.stop);
  // Without the twin, the arrays are shown as bytes.
  for (const Finished& step : std::span(finished).first(2)) {
    if (step.status != 0) return obstacle_in(workspace.relative(step.output), tree.map());
  }
  tree.check_unchanged();
  const std::string debug_ptx = workspace.relative(read_file(made.debug_ptx));
  if (auto difference = expected.unmet_by(Interface(debug_ptx))) return difference;
  const UnitFiles kept = unit_files(entry, 0);
  write_file(kept.debug_ptx, debug_ptx);
  if (finished[2].status == 0) write_file(kept.twin_ptx, twin.relative(read_file(made.twin_ptx)));
  write_file(kept.optimised_ptx, workspace.relative(read_file(made.optimised_ptx)));
  return std::nullopt;
}

}  // namespace

DeviceBuild build_device_code(const Sources& sources, const Build& program, const Job& job) {
  const SourceTree tree(sources, "device-");
  if (sources.files.empty()) throw Error("no device code was given");
  const std::array<std::string, 4> inputs{nvrtc_recipe, fmt::format("{}", stand_in_headers()),
                                          program.entry.key, tree.fingerprint()};
  const Entry entry =
      find_or_compile(fingerprint(inputs), [&](const Toolkit& toolkit, const fs::path& folder) {
        job.report({"compiling " + sources.files[0].filename().string()});
        if (const auto obstacle = compile(tree, program, toolkit, folder, job)) {
          write_file(folder / obstacle_file, *obstacle);
        }
      });
  DeviceBuild result{{entry, tree.map()}};
  if (fs::exists(entry.folder / obstacle_file)) {
    result.obstacle = read_file(entry.folder / obstacle_file);
  }
  return result;
}

}  // namespace smemlab::toolchain
