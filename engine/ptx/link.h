#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/program.h"
#include "ptx/module.h"

namespace smemlab::ptx {

/// The device code of one source file.
struct Unit {
  std::string ptx;  ///< what is to run: a debug build, or an optimised one with line info
  /// The optimised build with line info, where `ptx` is a debug build. It shows which word accesses
  /// are really one vector access. May be empty.
  std::string optimised_ptx;
  /// A debug build that gives the arrays' names and types where `ptx` doesn't: where it is
  /// optimised, or from NVRTC. May be empty.
  std::string debug_ptx;
  bool is_optimised = false;  ///< `ptx` is, so it no longer follows the source
  bool is_plain = false;      ///< a GPU runs it without probes, so nothing is lowered
};

/// The constant that holds the address of a cooperative launch's workspace, and else zero. Only
/// code that asks for its grid has it.
inline constexpr const char* grid_workspace = "smemlab_grid_workspace";

/// A program's device code, ready for either engine.
struct Image {
  Module module;
  model::Program program;
  /// For each unit, the kernels and variables that got another name to keep them apart.
  std::vector<std::map<std::string, std::string>> renamed;
  /// The source variable behind each `.global` and `.const` variable of the user's.
  std::map<std::string, model::Id> symbol_variables;
  /// The `__managed__` variables. In `module`, each name is a constant that holds the variable's
  /// address, which whoever loads the code must write.
  std::vector<Variable> managed;
};

/// Gives the user's file behind a path in a `.file` directive; nothing for any other header.
using SourceLookup = std::function<std::optional<model::SourceFile>(const std::string& path)>;

/// Parses the units, reads their debug info, fuses split vector accesses and merges the result.
Image link(std::span<const Unit> units, const SourceLookup& find_source);

}  // namespace smemlab::ptx
