#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "support/error.h"

namespace smemlab::model {

/// Compute capability 7.5: the oldest that every supported toolkit compiles for.
inline constexpr int default_architecture = 75;

/// What a user would hand to `nvcc`.
struct Sources {
  std::vector<std::filesystem::path> files;
  std::vector<std::filesystem::path> pre_includes;  ///< `--pre-include`: a lesson's kernel
  std::vector<std::filesystem::path> include_folders;
  std::vector<std::string> defines;  ///< "NAME" or "NAME=VALUE"
  /// Text that stands in for one of `files` or `pre_includes`, as from an editor.
  std::map<std::filesystem::path, std::string> edits;
  int architecture = default_architecture;  ///< 80 for `-arch=sm_80`
  /// Others of nvcc's, each as one word: "-std=c++20", "-Xcompiler=-fopenmp", "-lpng". The values
  /// of all but `-Xcompiler`, `-U`, `-l` and `-L` are safe to hand to a shell.
  std::vector<std::string> flags;
  std::vector<std::string> launches;  ///< `--launch`: these are the program's `main`

  /// All but the files, as `check` takes it.
  [[nodiscard]] std::vector<std::string> options() const;
};

struct Diagnostic {
  std::filesystem::path file;  ///< as the user named it; empty for the linker's
  std::uint32_t line = 0;
  std::string message;
  std::string launch;  ///< a `--launch` that may do in place of the host code that is missing
};

/// `what()` is the compiler's whole output, with the user's paths in it.
class CompileError : public Error {
 public:
  CompileError(const std::string& output, std::vector<Diagnostic> errors)
      : Error(output), errors_(std::move(errors)) {}
  [[nodiscard]] const std::vector<Diagnostic>& errors() const { return errors_; }

 private:
  std::vector<Diagnostic> errors_;
};

}  // namespace smemlab::model
