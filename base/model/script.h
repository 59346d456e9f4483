#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/numbers.h"
#include "model/request.h"
#include "model/trace.h"

/// A host program's run as data, which can be played with other device code and with no process.
namespace smemlab::model {

/// One thing that the host had the CUDA runtime do. Addresses are those of the recorded run.
struct ScriptCall {
  enum class Kind : std::uint8_t {
    allocate,  ///< `size` bytes, which came to lie at `to`
    variable,  ///< the one with the symbol `name` lies at `to`
    free,      ///< `to`
    upload,    ///< `bytes` to `to`
    fetch,     ///< `size` bytes from `from`, which should be `bytes`; `name` is the buffer's
    copy,      ///< `size` bytes within the device
    fill,      ///< `size` bytes at `to`, with `value`
    launch,    ///< of the kernel with the symbol `name`
    event,
    reset,
    obstacle,  ///< which no script can stand for; `name` is a noun phrase
  };

  Kind kind = Kind::allocate;
  std::uint64_t to = 0;
  std::uint64_t from = 0;
  std::uint64_t size = 0;
  int value = 0;
  std::string name;
  std::string bytes;
  NumberLayout layout;    ///< of a fetch; empty if it is not judged as numbers
  bool is_judged = true;  ///< of a fetch: the host needs those very values
  /// Of a fetch. If not 0, so many elements may come in any order, and the rest may be anything.
  std::uint64_t in_any_order = 0;
  bool is_whole_buffer = false;    ///< of the host's, on its side of a copy
  std::optional<StreamId> stream;  ///< of a launch or an `...Async` call
  HostEvent event;

  // Of a launch.
  Dim3 grid;
  Dim3 block;
  std::uint64_t dynamic_bytes = 0;
  std::uint64_t dynamic_limit = 0;  ///< if the host has raised it
  bool is_cooperative = false;
  std::vector<std::string> arguments;

  HostStack stack;  ///< until the runner has made `place` of it
  Location place;   ///< in `Script::files`
};

/// What a host program can use of its device code, by symbol.
struct Symbols {
  std::map<std::string, std::vector<std::uint64_t>> kernels;  ///< with their parameters' sizes
  std::map<std::string, std::uint64_t> variables;
};

/// PTX, which needs no libdwarf to be read.
struct CompiledCode {
  struct Unit {
    std::string debug;
    std::string optimised;
    std::string array_types;
  };

  std::vector<Unit> units;
  std::map<std::string, std::string> aliases;  ///< from the PTX's names of files to the user's
  std::map<std::string, std::string> texts;    ///< by the user's path
  /// In place of all that, if it does not compile.
  std::string error;
  std::vector<Diagnostic> errors;
};

struct Script {
  std::vector<ScriptCall> calls;
  std::vector<SourceFile> files;  ///< of the host program, with the kernel that it was built with
  Symbols symbols;
  int cuda_version = 0;
  /// Whose the fetched bytes are, if a picture may show them as expected: "the solution's".
  std::string reference;
  std::optional<CompiledCode> code;  ///< that ran, if `SecondLooks::code` asked for it

  /// The first thing that keeps it from being played; empty if nothing does.
  [[nodiscard]] std::string obstacle() const;
  /// Identifies all that the host fetched.
  [[nodiscard]] std::string outputs() const;
};

/// What takes the place of host programs and of `nvcc`, for some of a lesson's requests.
struct Scripts {
  /// By `host_key`. Their fetches have the right outputs.
  std::map<std::string, Script> hosts;
  std::map<std::string, CompiledCode> codes;  ///< by `code_key`, of kernels as they are shipped
  /// By `ending_key`: what the host program itself said of those outputs.
  std::map<std::string, Outcome> endings;
};

// The same wherever the lesson's pack lies.
std::string host_key(const Request& request);
std::string code_key(const Request& request);
/// `outputs` are a `Script`'s, or `after_a_fault`.
std::string ending_key(const Request& request, const std::string& outputs);
inline constexpr const char* after_a_fault = "none";

}  // namespace smemlab::model
