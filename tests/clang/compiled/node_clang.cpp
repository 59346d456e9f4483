#include "tests/clang/compiled/node_clang.h"

#include <sys/stat.h>

#include <fstream>
#include <mutex>
#include <nlohmann/json.hpp>

#include "process/process.h"
#include "support/files.h"
#include "tests/common/paths.h"

namespace smemlab::test {
namespace {

class NodeClang {
 public:
  NodeClang() {
    const std::filesystem::path pipe = folder_.path() / "invocations";
    if (mkfifo(pipe.c_str(), 0600) != 0) throw Error("no pipe can be made for node");
    invocations_.open(pipe, std::ios::in | std::ios::out);  // both, so that neither end waits
    process_.emplace(
        process::Command{.arguments = {SMEMLAB_NODE, data("clang/compiled/node_clang.mjs")},
                         .input = pipe},
        process::Receivers{.output = [&](std::string_view more) { output_ += more; },
                           .errors = [&](std::string_view more) { errors_ += more; }});
  }

  clang::Answer call(const clang::Invocation& invocation) {
    const std::scoped_lock lock(mutex_);
    if (latest_.arguments.empty())
      exchange({{"--version"}});  // fits the pipe, even if node has failed
    // The judge runs one answer many times.
    if (invocation.files != latest_.files || invocation.arguments != latest_.arguments) {
      latest_answer_ = exchange(invocation);
      latest_ = invocation;
    }
    return latest_answer_;
  }

 private:
  clang::Answer exchange(const clang::Invocation& invocation) {
    const nlohmann::json request{{"arguments", invocation.arguments}, {"files", invocation.files}};
    invocations_ << request.dump() << '\n' << std::flush;
    while (!output_.ends_with('\n')) {
      if (process_->poll(std::chrono::milliseconds(100))) throw Error("node ended: " + errors_);
    }

    const auto answer = nlohmann::json::parse(std::exchange(output_, ""));
    return {answer.at("succeeded"), answer.at("output"), answer.at("messages")};
  }

  std::mutex mutex_;
  TemporaryFolder folder_;
  std::fstream invocations_;
  std::string output_;
  std::string errors_;
  clang::Invocation latest_;
  clang::Answer latest_answer_;
  std::optional<process::Process> process_;
};

}  // namespace

clang::Answer node_clang(const clang::Invocation& invocation) {
  static NodeClang node;
  return node.call(invocation);
}

}  // namespace smemlab::test
