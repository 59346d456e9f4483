#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "model/sources.h"

/// Compiles device code without NVIDIA's toolkit: Clang's front end gives LLVM IR, and this library
/// lowers that to PTX. It starts no process and reads no file, so it also runs in a browser.
namespace smemlab::clang {

/// One call of `clang -cc1`, which sees only these files.
struct Invocation {
  std::vector<std::string> arguments;        ///< after "clang"
  std::map<std::string, std::string> files;  ///< by relative path
};

struct Answer {
  bool succeeded = false;
  std::string output;    ///< its standard output
  std::string messages;  ///< its standard error
};

using FrontEnd = std::function<Answer(const Invocation&)>;

struct DeviceCode {
  std::string file;  ///< which of `texts` to compile
  /// With the user's headers, by relative path. PTX and errors name files by these paths.
  std::map<std::string, std::string> texts;
  std::vector<std::string> defines;    ///< "NAME" or "NAME=VALUE"
  std::vector<std::string> instances;  ///< of kernel templates: "flip<float>"
  int architecture = model::default_architecture;
};

/// PTX that the engines treat as they do a debug build of nvcc's, with an `entries_comment`. Throws
/// `model::CompileError` for an error in the code, and `Unsupported` for what only nvcc compiles.
std::string compile(const DeviceCode& code, const FrontEnd& front_end);

/// Right CUDA that our header or the lowering lacks, which says nothing against the code. `what()`
/// is a sentence that names it, with its line: "line 3: `wmma` can't be compiled in a browser".
class Unsupported : public Error {
 public:
  using Error::Error;
};

}  // namespace smemlab::clang
