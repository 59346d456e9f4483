#include "toolchain/toolkit.h"

#include <fmt/format.h>

#include <fstream>
#include <sstream>
#include <vector>

#include "process/process.h"
#include "support/folders.h"
#include "support/platform.h"
#include "support/text.h"

namespace smemlab::toolchain {
namespace fs = std::filesystem;
namespace {

constexpr int oldest_version = 12000;

std::vector<fs::path> search_path() {
  std::vector<fs::path> folders;
  std::istringstream path(platform::variable("PATH"));
  for (std::string folder; std::getline(path, folder, ':');) {
    if (folder.starts_with('/')) folders.emplace_back(folder);
  }
  return folders;
}

fs::path find_in(const std::vector<fs::path>& folders, const std::string& name) {
  for (const fs::path& folder : folders) {
    std::error_code ignored;
    if (fs::is_regular_file(folder / name, ignored)) return folder / name;
  }
  return {};
}

/// Like `find_in`, but conda's compilers and binutils have their target's name before their own.
fs::path find_program(const std::vector<fs::path>& folders, const std::string& name) {
  if (fs::path found = find_in(folders, name); !found.empty()) return found;
  for (const fs::path& folder : folders) {
    std::error_code ignored;
    for (const auto& file : fs::directory_iterator(folder, ignored)) {
      if (file.path().string().ends_with("-conda-linux-gnu-" + name)) return file.path();
    }
  }
  return {};
}

std::vector<fs::path> own_folders() {
  return {install_prefix() / "bin", fs::path(SMEMLAB_BUILT_WITH_NVCC).parent_path()};
}

/// In the order of preference.
std::vector<fs::path> nvcc_candidates() {
  if (const fs::path chosen = platform::variable("SMEMLAB_NVCC"); !chosen.empty()) {
    std::error_code ignored;
    if (fs::is_regular_file(chosen, ignored)) return {chosen};
    throw MissingTool(fmt::format("SMEMLAB_NVCC is {}, which is not a file", chosen.string()));
  }
  std::vector<fs::path> candidates;
  for (const auto& folders : {own_folders(), search_path(), {"/usr/local/cuda/bin"}}) {
    for (const fs::path& folder : folders) {
      if (fs::path nvcc = find_in({folder}, "nvcc"); !nvcc.empty()) candidates.push_back(nvcc);
    }
  }
  return candidates;
}

/// The toolkit's own `nvcc`, where `program` is that, a link to it or a script that starts it.
fs::path real_nvcc(const fs::path& program) {
  fs::path file = fs::canonical(program);
  if (!find_in({file.parent_path()}, "ptxas").empty()) return file;
  constexpr std::string_view own_folder = "#$ _HERE_=";
  const process::Finished plan = process::run_tool(
      {.arguments = {fs::absolute(program), "-dryrun", "-E", "any.cu"}}, std::chrono::minutes{1});
  for (const std::string_view line : split_lines(plan.output)) {
    if (line.starts_with(own_folder)) return fs::path(line.substr(own_folder.size())) / "nvcc";
  }
  return file;
}

/// As for `nvcc`, NVCC_CCBIN is a program's path, its name or its folder.
fs::path chosen_host_compiler(const fs::path& chosen) {
  fs::path found = chosen.has_parent_path() ? find_in({fs::current_path()}, chosen)
                                            : find_in(search_path(), chosen);
  if (found.empty()) found = find_in({fs::absolute(chosen)}, "g++");
  if (!found.empty()) return found;
  throw MissingTool(fmt::format("NVCC_CCBIN is {}, which is no compiler", chosen.string()));
}

fs::path find_host_compiler(const fs::path& nvcc) {
  if (const fs::path chosen = platform::variable("NVCC_CCBIN"); !chosen.empty()) {
    return chosen_host_compiler(chosen);
  }
  // A toolkit that the user installed is known to work with the user's own compiler.
  fs::path found = find_program({nvcc.parent_path()}, "g++");
  // Debian's toolkit keeps one that it accepts in a folder of its own.
  if (nvcc.string().starts_with("/usr/bin/") ||
      nvcc.string().starts_with("/usr/lib/nvidia-cuda-toolkit/")) {
    if (fs::path own = find_in({"/usr/lib/nvidia-cuda-toolkit/bin"}, "g++"); !own.empty())
      return own;
  }
  if (found.empty()) found = find_in(search_path(), "g++");
  if (found.empty()) found = find_program(own_folders(), "g++");
  if (!found.empty()) return found;
  throw MissingTool("no g++ found, and nvcc needs one: install it, or set NVCC_CCBIN");
}

/// The folders that may hold the toolkit's `include` and `lib`.
std::vector<fs::path> roots(const fs::path& nvcc) {
  const fs::path top = nvcc.parent_path().parent_path();
  return {top / "targets/x86_64-linux", top / "targets/sbsa-linux", top};
}

fs::path find_nvrtc(const fs::path& nvcc, int version) {
  std::vector<fs::path> folders;
  for (const fs::path& root : roots(nvcc)) {
    for (const char* name : {"lib", "lib64", "lib/x86_64-linux-gnu"})
      folders.push_back(root / name);
  }
  return find_in(folders, fmt::format("libnvrtc.so.{}", version / 1000));
}

int read_version(const fs::path& header) {
  constexpr std::string_view definition = "#define CUDART_VERSION";
  std::ifstream text(header);
  int version = 0;
  for (std::string line; version == 0 && std::getline(text, line);) {
    if (line.starts_with(definition)) std::istringstream(line.substr(definition.size())) >> version;
  }
  return version;
}

Toolkit examine(const fs::path& nvcc) {
  Toolkit toolkit{.nvcc = real_nvcc(nvcc)};
  const fs::path header = find_in(roots(toolkit.nvcc), "include/cuda_runtime_api.h");
  toolkit.ptxas = find_in({toolkit.nvcc.parent_path()}, "ptxas");
  if (header.empty() || toolkit.ptxas.empty()) {
    throw MissingTool(fmt::format("the CUDA toolkit of {} is incomplete: it has no {}",
                                  toolkit.nvcc.string(),
                                  header.empty() ? "cuda_runtime_api.h" : "ptxas"));
  }
  toolkit.headers = header.parent_path();
  toolkit.version = read_version(header);
  if (toolkit.version < oldest_version) {
    throw MissingTool(
        fmt::format("{} is CUDA {}: install 12 or 13, and set SMEMLAB_NVCC to its nvcc",
                    toolkit.nvcc.string(), version_name(toolkit.version)));
  }
  toolkit.host_compiler = find_host_compiler(toolkit.nvcc);
  toolkit.nvrtc = find_nvrtc(toolkit.nvcc, toolkit.version);
  return toolkit;
}

}  // namespace

Toolkit find_toolkit() {
  std::string first_fault;
  for (const fs::path& nvcc : nvcc_candidates()) {
    try {
      return examine(nvcc);
    } catch (const MissingTool& fault) {
      if (first_fault.empty()) first_fault = fault.what();
    }
  }
  if (!first_fault.empty()) throw MissingTool(first_fault);
  if (!platform::variable("COLAB_RELEASE_TAG").empty())
    throw MissingTool(
        "this Colab runtime has no nvcc: choose one with a GPU, under Runtime > Change runtime "
        "type");
  throw MissingTool(
      "no CUDA toolkit found, and compiling needs one (a GPU is not needed): install it, then "
      "put nvcc on the PATH or set SMEMLAB_NVCC to its path");
}

std::string version_name(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

std::string identity(const Toolkit& toolkit) {
  return fmt::format("{} {} {} {}", toolkit.version, fs::file_size(toolkit.nvcc),
                     fs::file_size(toolkit.ptxas), fs::file_size(toolkit.host_compiler));
}

fs::path find_binary_tool(const std::string& name) {
  const fs::path own = find_program(own_folders(), name);
  return own.empty() ? find_in(search_path(), name) : own;
}

}  // namespace smemlab::toolchain
