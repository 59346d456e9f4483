#include "toolchain/device_build.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "source/private_arrays.h"
#include "support/text.h"
#include "toolchain/diagnostics.h"
#include "toolchain/embedded.h"
#include "toolchain/interface.h"
#include "toolchain/workspace.h"

namespace smemlab::toolchain {
namespace fs = std::filesystem;
namespace {

/// Part of every key: change it when the same sources would give other files.
constexpr const char* nvrtc_recipe = "nvrtc 15";
constexpr std::chrono::seconds nvrtc_time_limit{60};
constexpr const char* obstacle_file = "obstacle";

using Words = std::vector<std::string>;

/// Writes `folder/unit.cu`, which includes all other files. Those in `folder` go first.
void write_unit(const SourceTree& tree, const fs::path& folder) {
  std::string unit = "#include \"stand-ins/prelude.h\"\n";
  for (const auto* group : {&tree.pre_includes(), &tree.files()}) {
    for (const SourceTree::File& file : *group) unit += fmt::format("#include \"{}\"\n", file.name);
  }
  write_file(folder / "unit.cu", unit);
}

/// NVRTC writes no debug info for a `__shared__` variable inside a function, unless it is `extern`.
/// A second copy of the code, in which those are plain locals, is compiled for their types and
/// lines. False if the code needs none.
bool write_array_types_unit(const SourceTree& tree, const Workspace& workspace) {
  bool needed = false;
  for (const SourceTree::File& file : tree.files()) {
    const std::string text = read_file(workspace.path() / file.name);
    const std::string copy = source::without_shared(text);
    if (copy == text) continue;
    write_file(workspace.path() / "array-types" / file.name, copy);
    needed = true;
  }
  if (needed) write_unit(tree, workspace.path() / "array-types");
  return needed;
}

Words nvrtc_options(const SourceTree& tree, const Toolkit& toolkit, const Interface& expected) {
  Words options{"-arch=" + tree.architecture(), "-w", "-I."};
  // For a cache of its own, NVRTC would start the GPU's driver, which takes longer than compiling.
  if (toolkit.version >= 12090) options.emplace_back("--no-cache");
  for (const auto* group : {&tree.pre_includes(), &tree.files()}) {
    for (const SourceTree::File& file : *group) options.push_back("-I" + file.folder);
  }
  for (const std::string& folder : tree.include_folders()) options.push_back("-I" + folder);
  for (const fs::path& folder :
       {fs::path("stand-ins"), toolkit.headers, toolkit.headers / "cccl"}) {
    options.push_back("-I" + folder.string());
  }
  for (const std::string& definition : tree.defines()) options.push_back("-D" + definition);
  for (const std::string& name : expected.template_instances()) options.push_back("--name=" + name);
  return options;
}

/// Writes the workspace's `unit_files`, or gives the compiler's complaint. The optimised build
/// takes about as long as the other two, which therefore share a process. If the one for the
/// arrays' types fails, they are shown as bytes.
std::optional<std::string> run_nvrtc(const SourceTree& tree, const Workspace& workspace,
                                     const Toolkit& toolkit, const Words& options,
                                     bool with_array_types, const Job& job) {
  const UnitFiles made = unit_files(workspace.path(), 0);
  const auto add = [&](process::Command& command, const Words& build) {
    command.arguments.insert(command.arguments.end(), build.begin(), build.end());
    command.arguments.insert(command.arguments.end(), options.begin(), options.end());
  };
  process::Command start = workspace.command({library_folder() / "smemlab-nvrtc", toolkit.nvrtc});
  // The code may be a stranger's, so no trick of the preprocessor may reach another file.
  start.readable = {workspace.root(), toolkit.headers, fs::canonical(toolkit.nvrtc).parent_path()};
  for (const auto& [header, text] : tree.headers()) start.readable.push_back(fs::absolute(header));
  std::array steps{start, start};
  add(steps[0], {"unit.cu", made.debug_ptx, "-G"});
  if (with_array_types)
    add(steps[0], {"--then", "array-types/unit.cu", made.array_types_ptx, "-G", "-default-device"});
  add(steps[1], {"unit.cu", made.optimised_ptx, "-lineinfo"});
  const std::vector<process::Finished> finished =
      process::run_tools(steps, nvrtc_time_limit, job.stop);
  if (finished[0].status > 128 || finished[1].status > 128 ||
      !fs::exists(workspace.path() / "unit.cu")) {
    throw NotDone("the compiler was killed, or its temporary files were removed");
  }
  if (!fs::exists(made.debug_ptx)) return workspace.relative(finished[0].output);
  if (finished[1].status != 0) return workspace.relative(finished[1].output);
  return std::nullopt;
}

/// Throws the error if it is the user's own. Otherwise `nvcc` may well accept the code.
std::string obstacle_in(const std::string& output, const SourceMap& map) {
  const model::CompileError failure = compile_error(output, map);

  const model::Diagnostic& first = failure.errors().front();
  if (output.starts_with("__nv_name_map")) {
    return "a kernel template that the host program launches does not fit: " + first.message;
  }
  const auto says = [&](std::string_view words) {
    return first.message.find(words) != std::string::npos;
  };
  if (first.line != 0 && !says("open source file") && !says("JIT mode")) {
    throw model::CompileError(failure);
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
  for (const auto& [name, text] : stand_in_headers()) {
    write_file(workspace.path() / "stand-ins" / name, text);
  }
  write_unit(tree, workspace.path());
  const bool with_array_types = write_array_types_unit(tree, workspace);

  // Leaving out declarations that few kernels need saves a quarter of the time.
  const Words options = nvrtc_options(tree, toolkit, expected);
  Words minimal = options;
  minimal.emplace_back("-minimal");
  if (toolkit.version < 12040 ||
      run_nvrtc(tree, workspace, toolkit, minimal, with_array_types, job)) {
    if (const auto complaint =
            run_nvrtc(tree, workspace, toolkit, options, with_array_types, job)) {
      return obstacle_in(*complaint, tree.map());
    }
  }
  const UnitFiles made = unit_files(workspace.path(), 0);
  tree.check_unchanged();
  const auto text_of = [&](const fs::path& file) {
    return fs::exists(file) ? workspace.relative(read_file(file)) : "";
  };
  std::array builds{text_of(made.debug_ptx), text_of(made.optimised_ptx),
                    text_of(made.array_types_ptx)};
  if (auto difference = expected.fit(builds)) return difference;
  const UnitFiles kept = unit_files(entry, 0);
  write_file(kept.debug_ptx, builds[0]);
  write_file(kept.optimised_ptx, builds[1]);
  if (!builds[2].empty()) write_file(kept.array_types_ptx, builds[2]);
  return std::nullopt;
}

}  // namespace

DeviceBuild build_device_code(const model::Sources& sources, const Build& program, const Job& job) {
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
  if (entry.has(obstacle_file)) result.obstacle = read_file(entry.path(obstacle_file));
  return result;
}

}  // namespace smemlab::toolchain
