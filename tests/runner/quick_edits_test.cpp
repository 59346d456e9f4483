#include "runner/quick_edits.h"

#include <gmock/gmock.h>

#include "support/files.h"
#include "tests/runner/requests.h"

namespace smemlab::runner {
namespace {

constexpr std::string_view program = R"(#include <cstdio>
#include <vector>
__global__ void fill(int* out) {
  out[threadIdx.x] = 1;
}
int main() {
  int* out;
  cudaMallocManaged(&out, 8);
  fill<<<1, 2>>>(out);
  printf("%d\n", out[0] + 10);
}
)";

TEST(QuickEdits, GiveWhatAFullBuildGives) {
  const TemporaryFolder folder;
  const std::filesystem::path file = folder.path() / "my program.cu";
  write_file(file, program);
  model::Request request = test::simulate(file);
  QuickEdits quick;
  ASSERT_EQ(quick.run(request, {}).outcome.standard_output, "11\n");
  for (const auto& [old, with] :
       {std::pair("[threadIdx.x] = 1;", "[0] =\n\n threadIdx.x;"), {"+ 10", "+ 20"}}) {
    request.edit(file, replace_all(program, old, with));
    const model::Trace edited = quick.run(request, {});
    const model::Trace built = run(request);
    EXPECT_EQ(edited.outcome.standard_output, built.outcome.standard_output);
    EXPECT_EQ(edited.program.files.at(0).text, built.program.files.at(0).text);
    ASSERT_EQ(edited.findings.size(), built.findings.size());
    ASSERT_TRUE(edited.has(model::FindingKind::missing_sync));
    for (std::size_t index = 0; index < built.findings.size(); ++index) {
      EXPECT_EQ(edited.findings[index].message, built.findings[index].message);
    }
  }
  request.edit(file, replace_all(replace_all(program, "+ 10", "+ 20"), "= 1;", "= ;"));
  EXPECT_THROW(quick.run(request, {}), model::CompileError);
}

TEST(QuickEdits, RunOnceAndOwnUpToOldLineNumbers) {
  const TemporaryFolder folder;
  const std::filesystem::path file = test::data("runner/programs/counts-its-runs.cu");
  model::Request request = test::simulate(file, {folder.path() / "marks"});
  QuickEdits quick;
  ASSERT_EQ(quick.run(request, {}).outcome.standard_output, "line 20\n");
  request.edit(file, replace_all(read_file(file), "cells[t] = t;", "cells[t] =\n t;"));
  EXPECT_THAT(quick.run(request, {}).problems.at(0).message, testing::HasSubstr("before the edit"));
  EXPECT_EQ(read_file(folder.path() / "marks"), "xx");
  EXPECT_EQ(quick.run(request, {}).outcome.standard_output, "line 21\n");
}

}  // namespace
}  // namespace smemlab::runner
