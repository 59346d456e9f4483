#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/sources.h"
#include "support/job.h"
#include "toolchain/entry.h"
#include "toolchain/source_map.h"

namespace smemlab::toolchain {

/// The files that hold one source file's device code.
struct UnitFiles {
  std::filesystem::path debug_ptx;
  std::filesystem::path optimised_ptx;    ///< with line info
  std::filesystem::path array_types_ptx;  ///< describes the arrays that NVRTC doesn't; may be empty
};

/// What a compiler made of some sources.
struct Build {
  Entry entry;
  SourceMap map;

  /// In the order in which the program registers them with the runtime.
  [[nodiscard]] std::vector<UnitFiles> units() const;

  /// Only `build_program` makes one.
  [[nodiscard]] std::filesystem::path program() const { return entry.path("program"); }
  /// See `decode_host_variables`.
  [[nodiscard]] std::filesystem::path host_variables() const {
    return entry.path("host-variables");
  }
};

/// The names of the PTX files of an entry's unit.
UnitFiles unit_files(const std::filesystem::path& folder, std::size_t unit);

/// The same program with host code whose variables stay in their places up to the end of their
/// function, which then tells the runtime.
model::Sources with_readable_variables(model::Sources sources);

/// Builds with `nvcc`, against smemlab's CUDA runtime. Cached. Throws `model::CompileError`,
/// `Cancelled` or an `Error`.
Build build_program(const model::Sources& given, const Job& job = {});

}  // namespace smemlab::toolchain
