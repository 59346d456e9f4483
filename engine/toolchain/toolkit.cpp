#include "toolchain/toolkit.h"

#include <fmt/format.h>

#include <fstream>
#include <sstream>
#include <vector>

#include "support/error.h"
#include "support/folders.h"
#include "support/platform.h"

namespace smemlab::toolchain {
namespace fs = std::filesystem;
namespace {

constexpr int oldest_version = 12000;

std::vector<fs::path> then_search_path(std::vector<fs::path> folders) {
  std::istringstream path(platform::variable("PATH"));
  for (std::string folder; std::getline(path, folder, ':');) {
    if (folder.starts_with('/')) folders.emplace_back(folder);
  }
  return folders;
}

/// The first file in `folders` whose name `matches`, or nothing.
template <typename Matches>
fs::path find_matching(const std::vector<fs::path>& folders, Matches matches) {
  for (const fs::path& folder : folders) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
      if (matches(entry.path().filename().string())) return entry.path();
    }
  }
  return {};
}

fs::path find_in(const std::vector<fs::path>& folders, const std::string& name) {
  for (const fs::path& folder : folders) {
    std::error_code ignored;
    if (fs::is_regular_file(folder / name, ignored)) return folder / name;
  }
  return {};
}

/// conda's compilers and binutils have their target's name in front of their own.
fs::path find_program(const std::vector<fs::path>& own_folders, const std::string& name) {
  fs::path found = find_in(own_folders, name);
  if (found.empty()) {
    found = find_matching(own_folders, [&](const std::string& file) {
      return file.ends_with("-conda-linux-gnu-" + name);
    });
  }
  return found.empty() ? find_in(then_search_path({}), name) : found;
}

std::vector<fs::path> own_folders() {
  return {install_prefix() / "bin", fs::path(SMEMLAB_BUILT_WITH_NVCC).parent_path()};
}

fs::path find_nvcc() {
  if (const fs::path chosen = platform::variable("SMEMLAB_NVCC"); !chosen.empty()) {
    std::error_code ignored;
    if (fs::is_regular_file(chosen, ignored)) return fs::canonical(chosen);
    throw Error(fmt::format("SMEMLAB_NVCC is {}, which is not a file", chosen.string()));
  }
  std::vector<fs::path> folders = then_search_path(own_folders());
  folders.emplace_back("/usr/local/cuda/bin");
  const fs::path found = find_in(folders, "nvcc");
  if (found.empty()) {
    throw Error(
        "no CUDA toolkit found, and compiling needs one (a GPU is not needed): install it, then "
        "put nvcc on the PATH or set SMEMLAB_NVCC to its path");
  }
  return fs::canonical(found);
}

fs::path find_host_compiler(const fs::path& nvcc) {
  fs::path chosen = platform::variable("NVCC_CCBIN");
  std::error_code ignored;
  if (chosen.is_absolute() && fs::is_regular_file(chosen, ignored)) return chosen;
  fs::path found = find_program({nvcc.parent_path()}, "g++");
  if (found.empty()) found = find_program(own_folders(), "g++");
  if (found.empty()) throw Error("no g++ found, and nvcc needs one: install it, or set NVCC_CCBIN");
  return found;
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

}  // namespace

Toolkit find_toolkit() {
  Toolkit toolkit{.nvcc = find_nvcc()};
  const fs::path header = find_in(roots(toolkit.nvcc), "include/cuda_runtime_api.h");
  toolkit.ptxas = find_in({toolkit.nvcc.parent_path()}, "ptxas");
  if (header.empty() || toolkit.ptxas.empty()) {
    throw Error(fmt::format("the CUDA toolkit of {} is incomplete: it has no {}",
                            toolkit.nvcc.string(),
                            header.empty() ? "cuda_runtime_api.h" : "ptxas"));
  }
  toolkit.headers = header.parent_path();
  toolkit.version = read_version(header);
  if (toolkit.version < oldest_version) {
    throw Error(fmt::format("{} is CUDA {}: install 12.9 or 13, and set SMEMLAB_NVCC to its nvcc",
                            toolkit.nvcc.string(), version_name(toolkit.version)));
  }
  toolkit.host_compiler = find_host_compiler(toolkit.nvcc);
  toolkit.nvrtc = find_nvrtc(toolkit.nvcc, toolkit.version);
  return toolkit;
}

std::string version_name(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

std::string identity(const Toolkit& toolkit) {
  return fmt::format("{} {} {} {}", toolkit.version, fs::file_size(toolkit.nvcc),
                     fs::file_size(toolkit.ptxas), fs::file_size(toolkit.host_compiler));
}

fs::path find_binary_tool(const std::string& name) { return find_program(own_folders(), name); }

fs::path library_folder() { return install_prefix() / "lib" / "smemlab"; }

}  // namespace smemlab::toolchain
