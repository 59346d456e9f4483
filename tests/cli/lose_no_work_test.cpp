#include <gmock/gmock.h>

#include <thread>

#include "tests/cli/command_line.h"
#include "tests/course/pack.h"

namespace smemlab {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class LoseNoWork : public testing::Test {
 protected:
  /// Runs a line of shell in the pack's folder, where `smemlab` is the program under test.
  [[nodiscard]] test::Ran shell(const std::string& line) const {
    return test::run_command(
        {{"/bin/sh", "-c", R"(PATH="$0:$PATH"; )" + line, test::program().parent_path()},
         pack.root()});
  }

  /// The command must end with status 2, name the cause, and leave the file as it was.
  void expect_refusal(const std::string& line, const std::string& file,
                      const std::string& cause) const {
    const std::string before = read_file(pack.root() / file);
    const test::Ran ran = shell(line);
    EXPECT_EQ(ran.status, 2) << line;
    EXPECT_THAT(ran.errors, HasSubstr(cause)) << line;
    EXPECT_THAT(ran.output, Not(HasSubstr("FAIL"))) << line;
    EXPECT_EQ(read_file(pack.root() / file), before) << line;
  }

  void put(const std::string& file, const std::string& text) const {
    write_file(pack.root() / file, text);
  }

  void SetUp() override {
    fs::copy(test::data("cases/ok-early-exit.cu"), pack.root() / "program.cu");
    put("answers/a.txt", right);
    put("answers/b.txt", right);
  }

  test::Pack pack;
  const std::string right = pack.lesson().source("kernels/pairs/fixed.cu");
};

TEST_F(LoseNoWork, NoOutputReplacesAFileOfAnotherKind) {
  expect_refusal("smemlab grade pairs --pack . --csv answers/*.txt", "answers/a.txt",
                 "would overwrite");
  for (const std::string file : {"a.txt", "A.CU", "a.md", "a.inc", "a", "a.csv", "a.smemtrace"}) {
    put(file, "mine\n");
    expect_refusal("smemlab grade pairs answers/a.txt --pack . --csv " + file, file,
                   "would overwrite");
    expect_refusal("smemlab check program.cu --trace " + file, file, "would overwrite");
  }
  for (const std::string file : {"a.html", "a.svg", "a.png"}) {
    put(file, "mine\n");
    expect_refusal("smemlab export scan-races --recording -o " + file, file, "would overwrite");
  }
}

TEST_F(LoseNoWork, AnInputIsSafeUnderAnyName) {
  fs::create_symlink("program.cu", pack.root() / "link.smemtrace");
  expect_refusal("smemlab check program.cu --trace link.smemtrace", "program.cu",
                 "one of the inputs");
  ASSERT_EQ(shell("smemlab check program.cu --trace run.smemtrace").status, 0);
  expect_refusal("smemlab check run.smemtrace --trace ./run.smemtrace", "run.smemtrace",
                 "one of the inputs");
}

TEST_F(LoseNoWork, ACommandReplacesWhatItWroteBefore) {
  for (const std::string line : {"smemlab check program.cu --trace out",
                                 "smemlab grade pairs answers/* --pack . --csv marks",
                                 "smemlab export scan-races --recording -o a.html",
                                 "smemlab export scan-races --recording -o a.svg"}) {
    EXPECT_EQ(shell(fmt::format("{0} && {0}", line)).status, 0) << line;
  }
}

TEST_F(LoseNoWork, AnOutputThatCannotBeWrittenIsRefusedBeforeTheWork) {
  put("witness.cu", "#include <cstdio>\nint main() { std::fopen(\"ran\", \"w\"); }\n");
  for (const std::string line :
       {"smemlab check witness.cu --trace program.cu/a",
        "smemlab export witness.cu -o program.cu/a.html", "smemlab check witness.cu > /dev/full",
        "smemlab grade pairs answers/* --pack . --csv answers"}) {
    expect_refusal(line, "program.cu", "cannot write");
  }
  EXPECT_FALSE(fs::exists(pack.root() / "ran"));
}

TEST_F(LoseNoWork, ARunThatWasCutShortReplacesNothing) {
  ASSERT_EQ(shell("smemlab export scan-races --recording -o a.html && smemlab check program.cu "
                  "--trace a.smemtrace && "
                  "smemlab grade pairs answers/* --pack . --csv a.csv")
                .status,
            0);
  expect_refusal("smemlab export scan-races -o a.html --timeout 0.001", "a.html", "time limit");
  ASSERT_EQ(shell("echo 'int main() { for (volatile int i = 0; i == 0;) {} }' > endless.cu").status,
            0);
  expect_refusal("smemlab check endless.cu --trace a.smemtrace --timeout 0.001", "a.smemtrace", "");
  expect_refusal("smemlab grade pairs answers/* --pack . --csv a.csv --timeout 0.001", "a.csv",
                 "time limit");
}

TEST_F(LoseNoWork, DeletingTheCacheFailsNoAnswer) {
  const TemporaryFolder cache;
  const std::jthread deleter([&](const std::stop_token& stop) {
    for (std::error_code ignored; !stop.stop_requested();
         std::this_thread::sleep_for(std::chrono::milliseconds(150))) {
      fs::remove_all(cache.path() / "smemlab", ignored);
    }
  });
  const test::Ran ran = shell("XDG_CACHE_HOME=" + cache.path().string() +
                              " smemlab grade pairs answers/a.txt --pack .");
  EXPECT_THAT(ran.output, Not(HasSubstr("FAIL")));
  EXPECT_EQ(ran.status, 0) << ran.errors;
}

TEST_F(LoseNoWork, WhatSomebodyWroteOrChangedIsKeptBesideItsSuccessor) {
  const std::string grade = "smemlab grade pairs --pack . answers/a.txt ";
  const std::string page = "<!doctype html><title>Mine</title>";
  const std::array<std::array<std::string, 3>, 4> cases{{
      {"smemlab export pairs --pack . --engine sim -o index.html", "index.html", page},
      {"smemlab export pairs --pack . --engine sim -o a.svg", "a.svg", "<svg>mine</svg>"},
      {grade + "--feedback pages", "pages/a.html", page},
      {grade + "--csv marks.csv", "marks.csv", "file,passed,reason,remark\r\na,true,,good\r\n"},
  }};
  for (const auto& [command, file, own] : cases) {
    SCOPED_TRACE(command);
    put(file, own);
    EXPECT_THAT(shell(command).errors, HasSubstr(file + ".old-1"));
    EXPECT_EQ(read_file(pack.root() / (file + ".old-1")), own);

    const std::string changed = read_file(pack.root() / file) + " ";
    put(file, changed);
    EXPECT_THAT(shell(command).errors, HasSubstr(file + ".old-2"));
    EXPECT_EQ(read_file(pack.root() / (file + ".old-2")), changed);
  }
  const test::Ran again = shell(grade + "answers/b.txt --csv marks.csv");
  EXPECT_EQ(again.errors, "") << "a table that nobody has changed is simply replaced";
  EXPECT_THAT(read_file(pack.root() / "marks.csv"), HasSubstr("b.txt"));
  EXPECT_FALSE(fs::exists(pack.root() / "marks.csv.old-3"));
}

}  // namespace
}  // namespace smemlab
