#include "toolchain/build.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "source/host_loops.h"
#include "support/platform.h"
#include "support/text.h"
#include "toolchain/diagnostics.h"
#include "toolchain/embedded.h"
#include "toolchain/host_variables.h"
#include "toolchain/launches.h"
#include "toolchain/libraries.h"
#include "toolchain/workspace.h"

namespace smemlab::toolchain {
namespace fs = std::filesystem;
namespace {

using Arguments = std::vector<std::string>;

/// Part of every key: change it when the same sources would give other files.
constexpr const char* nvcc_recipe = "nvcc 6";
constexpr std::chrono::minutes nvcc_time_limit{5};

std::string kind_of(const fs::path& file) { return lower_case(file.extension().string()); }

bool has_flag(const model::Sources& sources, std::string_view flag) {
  return std::ranges::count(sources.flags, flag) != 0;
}

bool optimises_host(const std::string& flag) {
  return (flag.starts_with("-O") || flag.starts_with("-Xcompiler=-O")) && !flag.ends_with('0');
}

void check_kinds(const model::Sources& sources) {
  if (sources.files.empty()) throw Error("no source file was given");
  if (has_flag(sources, "-x=cu") || !sources.launches.empty()) return;
  constexpr std::array<std::string_view, 5> known{".cu", ".cpp", ".cc", ".cxx", ".c"};
  for (const fs::path& file : sources.files) {
    if (std::ranges::find(known, kind_of(file)) != known.end()) continue;
    throw Error(fmt::format("{} is not a .cu, .cpp or .c file (headers are found by themselves)",
                            file.string()));
  }
}

/// A line of a `g++` response file, which no shell reads.
std::string response_line(std::string_view argument) {
  std::string line;
  for (const char letter : argument) line += {'\\', letter};
  return line + '\n';
}

/// The compiler finds headers through these variables too, so a change to one of them must make
/// another build. The system's and a toolkit's headers are not the user's.
model::Sources with_folders_of_variables(model::Sources sources) {
  for (const char* variable : {"CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"}) {
    std::istringstream list(platform::variable(variable));
    for (std::string folder; std::getline(list, folder, ':');) {
      std::error_code ignored;
      if (fs::is_directory(folder, ignored) &&
          !fs::exists(fs::path(folder) / "cuda_runtime.h", ignored) &&
          !fs::exists(fs::path(folder) / "stdio.h", ignored))
        sources.include_folders.emplace_back(folder);
    }
  }
  return sources;
}

/// `Sources::flags`, by who gets them.
struct Flags {
  explicit Flags(const model::Sources& sources) {
    constexpr std::string_view for_host = "-Xcompiler=";
    for (const std::string& flag : sources.flags) {
      if (flag.starts_with(for_host)) {
        host.push_back(flag.substr(for_host.size()));
        linker.push_back(host.back());
      } else if (flag.starts_with("-U")) {
        host.push_back(flag);
      } else if (flag.starts_with("-L")) {
        const std::string folder = fs::absolute(flag.substr(2));
        linker.insert(linker.end(), {"-L" + folder, "-Xlinker", "-rpath=" + folder});
      } else if (flag.starts_with("-l")) {
        if (!is_cuda_library(flag.substr(2))) linker.push_back(flag);
      } else if (flag != "-x=cu" && (sources.launches.empty() || !flag.starts_with("-std=c++1"))) {
        nvcc.push_back(flag);  // `launch.cuh` needs C++17, which is the default
      }
    }
  }

  Arguments nvcc;
  Arguments host;
  Arguments linker;
};

class ProgramBuilder {
 public:
  ProgramBuilder(const model::Sources& sources, const SourceTree& tree, const Toolkit& toolkit,
                 const Job& job, bool wraps_nests)
      : sources_(sources),
        flags_(sources),
        tree_(tree),
        toolkit_(toolkit),
        job_(job),
        wraps_nests_(wraps_nests),
        workspace_(tree) {}

  [[nodiscard]] bool has_wrapped_a_nest() const { return has_wrapped_a_nest_; }

  void build(const fs::path& entry) {
    for (const auto& [name, text] : own_headers())
      write_file(workspace_.path() / "own-headers" / name, text);
    for (const SourceTree::File& file : tree_.files()) plan(file);
    write_file(workspace_.path() / "glue.c", glue_source());
    add_step({"-c", "glue.c", "-o", "glue.o"});
    for (const process::Finished& step : process::run_tools(steps_, nvcc_time_limit, job_.stop)) {
      if (step.status != 0) throw compile_error(workspace_.relative(step.output), tree_.map());
    }
    link();
    tree_.check_unchanged();
    fs::copy_file(workspace_.path() / "program", entry / "program");
    const bool is_optimised = std::ranges::any_of(sources_.flags, optimises_host);
    write_file(entry / "host-variables",
               encode(read_host_variables(entry / "program", is_optimised)));
    for (std::size_t unit = 0; unit < kept_.size(); ++unit) {
      const UnitFiles files = unit_files(entry, unit);
      write_file(files.debug_ptx, read(kept_[unit] + ".ptx"));
      write_file(files.optimised_ptx, read(kept_[unit] + ".optimised.ptx"));
    }
  }

 private:
  /// The first file gets the `main` of `--launch`.
  [[nodiscard]] bool gets_main(const SourceTree::File& file) const {
    return !sources_.launches.empty() && &file == tree_.files().data();
  }

  [[nodiscard]] bool is_cuda(const SourceTree::File& file) const {
    return kind_of(file.name) == ".cu" || has_flag(sources_, "-x=cu") || gets_main(file);
  }

  /// With several CUDA files, each keeps the device code that only another one uses.
  [[nodiscard]] bool relocatable() const {
    return has_flag(sources_, "-rdc=true") ||
           std::ranges::count_if(tree_.files(),
                                 [&](const SourceTree::File& file) { return is_cuda(file); }) > 1;
  }

  [[nodiscard]] std::string read(const std::string& name) const {
    return workspace_.relative(read_file(workspace_.path() / name));
  }

  void add_step(Arguments arguments) {
    arguments.insert(arguments.begin(),
                     {toolkit_.nvcc, "-ccbin", toolkit_.host_compiler, "-w",
                      "-arch=" + tree_.architecture(), "-code=" + tree_.architecture()});
    if (relocatable() && !has_flag(sources_, "-rdc=true")) arguments.emplace_back("-rdc=true");
    steps_.push_back(workspace_.command(std::move(arguments)));
  }

  [[nodiscard]] std::string preprocessor_flags(const SourceTree::File& file) const {
    std::string flags = "-g -iquote " + file.folder + "\n";
    for (const SourceTree::File& header : tree_.pre_includes()) {
      flags += "-iquote " + header.folder + "\n";
    }
    for (const std::string& folder : tree_.include_folders()) flags += "-I" + folder + "\n";
    for (const std::string& definition : tree_.defines()) flags += response_line("-D" + definition);
    for (const std::string& flag : flags_.host) flags += response_line(flag);
    return flags + "-idirafter own-headers\n";
  }

  void plan(const SourceTree::File& file) {
    const std::string folder = fmt::format("out-{}", objects_.size());
    write_file(workspace_.path() / folder / "flags", preprocessor_flags(file));
    objects_.push_back(folder + "/code.o");
    const fs::path copy = workspace_.path() / file.name;
    std::string text = read_file(copy);
    if (gets_main(file)) text = with_launches(text, sources_.launches);
    if (std::ranges::none_of(sources_.flags, optimises_host)) {
      if (wraps_nests_ && !file.name.ends_with(".c")) {
        const std::size_t plain_size = text.size();
        text = source::with_optimised_nests(text);
        has_wrapped_a_nest_ |= text.size() != plain_size;
      }
      text = source::with_optimised_host_loops(text);
    }
    write_file(copy, text);
    const auto compile = [&](Arguments arguments) {
      arguments.insert(arguments.end(), flags_.nvcc.begin(), flags_.nvcc.end());
      arguments.insert(arguments.end(), {"-x", is_cuda(file)               ? "cu"
                                               : file.name.ends_with(".c") ? "c"
                                                                           : "c++"});
      if (gets_main(file))
        arguments.insert(arguments.end(), {"--pre-include", "own-headers/launch.cuh"});
      arguments.insert(arguments.end(), {"-Xcompiler", "@" + folder + "/flags", file.name});
      for (const SourceTree::File& header : tree_.pre_includes()) {
        if (is_cuda(file)) arguments.insert(arguments.end(), {"--pre-include", header.name});
      }
      add_step(std::move(arguments));
    };
    if (!is_cuda(file)) {
      compile({"-c", "-o", objects_.back()});
      return;
    }
    kept_.push_back(folder / fs::path(file.name).stem());
    compile({"-c", "-o", objects_.back(), "-G", "--keep", "--keep-dir", folder});
    compile({"-ptx", "-o", kept_.back() + ".optimised.ptx", "-lineinfo"});
  }

  void link() const {
    const fs::path runtime = library_folder() / "libsmemlab_cudart.so";
    if (!fs::exists(runtime)) {
      throw Error(fmt::format("smemlab is not fully installed: {} is missing", runtime.string()));
    }
    Arguments arguments{toolkit_.host_compiler, "-o", "program"};
    arguments.insert(arguments.end(), objects_.begin(), objects_.end());
    arguments.insert(arguments.end(), flags_.linker.begin(), flags_.linker.end());
    arguments.insert(arguments.end(), {"glue.o", runtime, "-Wl,--allow-shlib-undefined", "-pthread",
                                       "-ldl", "-lrt", "-lstdc++", "-lm"});
    for (const char* allocator : {"malloc", "calloc", "realloc", "free", "_Znwm", "_Znam", "_ZdlPv",
                                  "_ZdaPv", "_ZdlPvm", "_ZdaPvm"})
      arguments.push_back(fmt::format("-Wl,--wrap={}", allocator));
    for (const std::string& unit : kept_) {
      if (!relocatable()) break;
      arguments.push_back(fmt::format("-Wl,--defsym=__cudaRegisterLinkedBinary{}={}",
                                      trim(read(unit + ".module_id")), "smemlab_register_unit"));
    }
    // What the runtime lacks is known only once the linker has missed it.
    std::string stand_ins =
        "void smemlab_refuse(const char*);\nvoid smemlab_use_per_thread_streams(void);\n";
    for (std::set<std::string> defined;;) {
      const process::Finished linked =
          process::run_tool(workspace_.command(arguments), nvcc_time_limit, job_.stop);
      if (linked.status == 0) return;
      const std::size_t before = defined.size();
      for (const std::string& name : undefined_names(linked.output)) {
        const auto definition = stand_in_function(name);
        if (definition && defined.insert(name).second) stand_ins += *definition;
      }
      if (defined.size() == before)
        throw link_error(workspace_.relative(linked.output), tree_.map());
      write_file(workspace_.path() / "stand-ins.c", stand_ins);
      if (before == 0)
        arguments.insert(arguments.begin() + 1, {"-x", "c", "stand-ins.c", "-x", "none"});
    }
  }

  const model::Sources& sources_;
  const Flags flags_;
  const SourceTree& tree_;
  const Toolkit& toolkit_;
  const Job& job_;
  const bool wraps_nests_;
  bool has_wrapped_a_nest_ = false;
  Workspace workspace_;
  std::vector<process::Command> steps_;
  Arguments objects_;
  Arguments kept_;  ///< for each CUDA file, what the names of its intermediate files start with
};

}  // namespace

UnitFiles unit_files(const fs::path& folder, std::size_t unit) {
  return {folder / fmt::format("{}.debug.ptx", unit),
          folder / fmt::format("{}.optimised.ptx", unit),
          folder / fmt::format("{}.array-types.ptx", unit)};
}

std::vector<UnitFiles> Build::units() const {
  std::vector<UnitFiles> found;
  for (UnitFiles names = unit_files({}, 0); entry.has(names.debug_ptx);
       names = unit_files({}, found.size())) {
    found.push_back({entry.path(names.debug_ptx), entry.path(names.optimised_ptx),
                     entry.path(names.array_types_ptx)});
  }
  return found;
}

model::Sources with_readable_variables(model::Sources sources) {
  std::erase_if(sources.flags, optimises_host);
  for (const char* flag : {"-fstack-reuse=none", "-finstrument-functions",
                           "-finstrument-functions-exclude-file-list=/c++/"})
    sources.flags.push_back(fmt::format("-Xcompiler={}", flag));
  return sources;
}

Build build_program(const model::Sources& given, const Job& job) {
  const model::Sources sources = with_folders_of_variables(given);
  const SourceTree tree(sources);
  check_kinds(sources);
  const std::array<std::string, 4> inputs{nvcc_recipe, std::string(glue_source()),
                                          fmt::format("{}", own_headers()), tree.fingerprint()};
  const auto compile = [&](const Toolkit& toolkit, const fs::path& entry) {
    job.report({"compiling " + sources.files[0].filename().string()});
    ProgramBuilder builder(sources, tree, toolkit, job, true);
    try {
      builder.build(entry);
    } catch (const model::CompileError&) {
      // Only the user's own text can tell whether the program compiles.
      if (!builder.has_wrapped_a_nest()) throw;
      ProgramBuilder(sources, tree, toolkit, job, false).build(entry);
    }
  };
  return {find_or_compile(fingerprint(inputs), compile), tree.map()};
}

}  // namespace smemlab::toolchain
