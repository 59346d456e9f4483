#include "runner/environment.h"

#include <dlfcn.h>

#include <cstdlib>

namespace smemlab::runner {
namespace fs = std::filesystem;
namespace {

/// The shared library that gave this process `symbol`.
fs::path library_with(const char* symbol) {
  Dl_info found{};
  const bool known = dladdr(dlsym(RTLD_DEFAULT, symbol), &found) != 0;
  return known ? fs::absolute(found.dli_fname) : fs::path();
}

}  // namespace

void prepare_environment(const fs::path& folder, process::Command& command, runtime::Setup& setup) {
  const auto put_first = [&](const char* name, const std::string& value) {
    const char* old = std::getenv(name);
    const std::string& before = setup.environment[name] = old != nullptr ? old : "";
    command.environment[name] = before.empty() ? value : value + ":" + before;
  };
  command.environment[runtime::folder_variable] = folder;
  setup.environment[runtime::folder_variable] = "";

  // The program's own g++ may come with a C++ library that is too old for the runtime.
  const fs::path standard_library = library_with("__cxa_demangle");
  put_first("LD_LIBRARY_PATH",
            library_folder().string() +
                (standard_library.empty() ? "" : ":" + standard_library.parent_path().string()));
  // The threads that read a GPU's log would otherwise queue for each few pages of a growing heap.
  if (setup.on_gpu)
    put_first("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216");
#ifdef __SANITIZE_ADDRESS__
  put_first("LD_PRELOAD", library_with("__asan_init"));
  put_first("ASAN_OPTIONS", "detect_leaks=0:allocator_may_return_null=1:use_sigaltstack=0");
#endif
}

void confine(const fs::path& folder, process::Command& command, runtime::Setup& setup) {
  unsigned copies = 0;
  const auto copied = [&](const fs::path& file) {
    if (file.empty()) return file;
    fs::path copy = folder / ("copy-" + std::to_string(++copies));
    fs::copy_file(file, copy);
    return copy;
  };
  for (toolchain::UnitFiles& unit : setup.units) {
    for (fs::path* file : {&unit.debug_ptx, &unit.optimised_ptx, &unit.array_types_ptx})
      *file = copied(*file);
  }
  setup.host_variables = copied(setup.host_variables);
  command.environment["TMPDIR"] = folder;
  // A fresh copy of the program could not be started while another thread's child held it open.
  command.readable = {folder, command.arguments[0], setup.toolkit.ptxas};
}

}  // namespace smemlab::runner
