#include <gmock/gmock.h>

#include "support/files.h"
#include "tests/cli/command_line.h"

namespace smemlab {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// An installation with nothing but the program and the lessons. It has no toolkit, no cache,
/// nothing prebuilt and no helper programs, so it can start no process.
class WithoutToolkit : public testing::Test {
 protected:
  WithoutToolkit() {
    fs::create_directories(prefix / "bin");
    fs::create_directories(prefix / "share/smemlab");
    fs::copy_file(test::program(), prefix / "bin/smemlab");
    for (const char* data : {"lessons", "kernels", "assets", "web"}) {
      fs::create_directory_symlink(share_folder() / data, prefix / "share/smemlab" / data);
    }
  }

  [[nodiscard]] test::Ran bare(std::vector<std::string> words) const {
    words.insert(words.begin(), prefix / "bin/smemlab");
    return test::run_command({.arguments = words,
                              .folder = home.path(),
                              .environment = {{"SMEMLAB_NVCC", home.path() / "nvcc"},
                                              {"XDG_CACHE_HOME", home.path() / "cache"}}});
  }

  const TemporaryFolder home;
  const fs::path prefix = home.path() / "my apps";
};

TEST_F(WithoutToolkit, EveryLessonPlaysFromItsRecording) {
  const nlohmann::json lessons = bare({"list", "--json"}).report()["lessons"];
  ASSERT_FALSE(lessons.empty());
  for (const nlohmann::json& lesson : lessons) {
    const std::string id = lesson["id"];
    SCOPED_TRACE(id);
    ASSERT_EQ(bare({"export", id, "-o", "handout.html"}).errors, "");
    EXPECT_THAT(read_file(home.path() / "handout.html"),
                HasSubstr(id == "first-barrier" ? "Simulator (recorded)" : "Recorded on H"));
    if (id.starts_with("task-")) continue;  // It has one stage.
    const test::Ran compared = bare({"compare", id, "--json", "--trace", "both.smemtrace"});
    ASSERT_EQ(compared.status, 0) << compared.errors;
    const nlohmann::json buggy = compared.report()["buggy"];
    EXPECT_EQ(buggy["engine"], "gpu");
    EXPECT_EQ(buggy["recorded"], true);
    EXPECT_EQ(bare({"check", "both.smemtrace", "--json"}).report(), buggy);
  }
  EXPECT_FALSE(fs::exists(home.path() / "cache"));
}

TEST_F(WithoutToolkit, WhatNeedsOneSaysSo) {
  EXPECT_EQ(bare({"doctor", "--json"}).report()["toolkit"]["found"], false);
  for (const std::vector<std::string>& words :
       {std::vector<std::string>{"check", test::data("cases/aliased-scan.cu")},
        {"compare", "scan-races", "--engine", "sim"},
        {"compare", "stale-shared-memory", "--set", "marker=2222"}}) {
    const test::Ran ran = bare(words);
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.errors, HasSubstr("SMEMLAB_NVCC"));
  }
}

}  // namespace
}  // namespace smemlab
