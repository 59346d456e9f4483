#pragma once

#include <string>

#include "runs/runs.h"

/// Runs one request with NVIDIA's device code and with ours, and holds the two against each other.
namespace smemlab::test {

enum class Compiler : std::uint8_t { nvidia, clang };

/// On the simulator. The host program is always nvcc's. Without `device_code`, Clang gets the
/// device part of its file.
model::Trace run_with(Compiler compiler, model::Request request);

/// The same for the judge.
class RunsWith final : public runs::Runs {
 public:
  explicit RunsWith(Compiler compiler) : compiler_(compiler) {}
  void prepare(const model::Request& /*request*/, const Job& /*job*/) const override {}
  [[nodiscard]] runs::Machine machine(int /*device*/) const override { return {}; }

 private:
  [[nodiscard]] model::Trace make_trace(const model::Request& request,
                                        const Job& /*job*/) const override {
    return run_with(compiler_, request);
  }
  Compiler compiler_;
};

/// Where a run is known to differ from NVIDIA's.
struct Latitude {
  /// They come of our own `expf`, of a clock, of `ptxas`, or of what follows an array on the stack.
  bool outputs = false;
  /// As a fraction of each count, where nvcc copies a structure in other pieces or folds more.
  double work = 0;
  /// Of findings and declarations: which warp comes first, or what a lambda's type is called.
  bool words = false;
};

/// Expects the same outputs, findings, declarations and work. Gives our trace.
model::Trace expect_agreement(const model::Request& request, Latitude latitude = {});

/// The one that a line "// flags: -arch=sm_80" asks for, or else the default.
int architecture_in(const std::string& text);
/// Those of a folder below `tests/`, in order.
std::vector<std::filesystem::path> cuda_files(const std::filesystem::path& folder);

/// A request for the kernel `compute` of `programs/kernel.cu`, as this text defines it.
model::Request compute_request(const std::string& text);
/// The text of that kernel with this body, in which `t` is the thread's index.
std::string compute_kernel(std::string_view body);

}  // namespace smemlab::test
