#include <gmock/gmock.h>

#include "clang/compile.h"
#include "support/files.h"
#include "tests/clang/compiled/compilers.h"

namespace smemlab::test {
namespace {

TEST(Cases, TheirDevicePartsAgreeWithNvidiasOrAreRefusedByName) {
  std::vector<std::string> refusals;
  for (const std::filesystem::path& file : cuda_files("cases")) {
    SCOPED_TRACE(file.filename());
    const bool overruns_stack = file.stem() == "local-array-too-short";
    try {
      expect_agreement(
          {.sources = {.files = {file}, .architecture = architecture_in(read_file(file))}},
          {.outputs = overruns_stack || file.stem() == "matmul-second-barrier",
           .work = overruns_stack                    ? 0.2
                   : file.stem() == "ok-shared-lock" ? 0.01
                                                     : 0});
    } catch (const clang::Unsupported& refusal) {
      refusals.emplace_back(refusal.what());
    }
  }
  EXPECT_THAT(refusals, testing::Each(testing::MatchesRegex(
                            "line [0-9]+: `<(cooperative_groups.h|cuda/.*|cuda_fp16.h|cub/.*)>` "
                            "can't be compiled in a browser")));
}

}  // namespace
}  // namespace smemlab::test
