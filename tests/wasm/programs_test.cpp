// Whole programs, from their scripts as WebAssembly, and natively.
#include <gmock/gmock.h>

#include "presentation/slide.h"
#include "support/files.h"
#include "support/text.h"
#include "tests/common/local_runs.h"
#include "tests/common/paths.h"
#include "tests/wasm/engine.h"

namespace smemlab::test {
namespace {

namespace fs = std::filesystem;

/// Programs as the stages of a lesson, with a step for each.
class Programs {
 public:
  /// False if no script can stand for it.
  bool add(const fs::path& file) {
    const std::string text = read_file(file);
    const std::string flag = "// flags: -arch=sm_";
    const std::size_t at = text.find(flag);
    kit_.lesson.architecture = at == std::string::npos
                                   ? model::default_architecture
                                   : std::stoi(text.substr(at + flag.size(), 2));
    const model::Request request{
        .sources = {.files = {file}, .architecture = kit_.lesson.architecture},
        .settings = {.engine = model::Engine::sim},
        .second_looks = {.script = true, .code = true}};
    model::Trace trace = local_runs.run(request).trace();
    if (!trace.script->obstacle().empty()) return false;

    const std::string id = file.stem();
    kit_.lesson.stages.push_back({.id = id, .kernel = id, .host = id});
    kit_.lesson.steps.push_back({.scene = {.left = id, .view = "memory"}});
    kit_.files[id] = text;
    write_file(folder_.path() / id, text);
    const model::Request key = stage_request(kit_.lesson, {.stage = id});
    kit_.scripts.codes[code_key(key)] = *std::exchange(trace.script->code, {});
    kit_.scripts.hosts[host_key(key)] = *trace.script;
    native_.push_back(std::move(trace));
    return true;
  }

  void expect_the_same() const {
    nlohmann::json requests;
    for (std::size_t index = 0; index < native_.size(); ++index)
      requests.push_back({{"action", "run"}, {"section", index}});
    const std::vector<Worked> replies = work_as_wasm(&kit_, requests);
    for (std::size_t index = 0; index < native_.size(); ++index) {
      SCOPED_TRACE(kit_.lesson.stages[index].id);
      EXPECT_THAT(replies[index].runs, testing::SizeIs(1)) << replies[index].fields;
      for (const model::Trace& run : replies[index].runs) {
        EXPECT_EQ(findings_of(run), findings_of(native_[index]));
        EXPECT_EQ(outputs_of(run), outputs_of(native_[index]));
      }
    }
  }

 private:
  TemporaryFolder folder_;
  web::Kit kit_{.lesson = {.id = "programs", .root = folder_.path()}};
  std::vector<model::Trace> native_;
};

TEST(ProgramsAsWasm, RoundAsNatively) {
  Programs programs;
  ASSERT_TRUE(programs.add(data("wasm/rounding.cu")));
  programs.expect_the_same();
}

/// Each of so many parts of the cases.
class CasesAsWasm : public testing::TestWithParam<std::size_t> {};
constexpr std::size_t parts = 4;

TEST_P(CasesAsWasm, HaveTheSameFindingsAndOutputs) {
  std::set<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(data("cases"))) {
    if (file.extension() == ".cu") files.insert(file);
  }
  Programs programs;
  std::vector<std::string> left_out;
  for (std::size_t index = 0; const fs::path& file : files) {
    if (index++ % parts == GetParam() && !programs.add(file)) left_out.push_back(file.stem());
  }
  // Those whose fault is in the host's own memory or calls, or that use mapped memory.
  EXPECT_THAT(left_out, testing::SizeIs(testing::Lt(files.size() / parts / 4)));
  programs.expect_the_same();
}

INSTANTIATE_TEST_SUITE_P(Part, CasesAsWasm, testing::Range(std::size_t{0}, parts));

}  // namespace
}  // namespace smemlab::test
