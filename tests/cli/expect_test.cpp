#include <gmock/gmock.h>

#include "support/files.h"
#include "support/text.h"
#include "tests/cli/command_line.h"

namespace smemlab {
namespace {

using testing::AllOf;
using testing::HasSubstr;

test::Ran check(std::vector<std::string> words) {
  words.insert(words.begin(), {test::program(), "check", test::data("cli/programs/references.cu")});
  return test::run_command({words});
}

TEST(Expect, FindsAReferenceWhereverTheHostKeepsIt) {
  for (const char* engine : {"sim", "probes-on-sim"}) {
    for (const char* way :
         {"array", "vector", "freed", "leaked", "pinned", "pairs", "exit", "managed", "pitched"}) {
      SCOPED_TRACE(std::string(engine) + " " + way);
      const test::Ran right =
          check({"-O2", "--engine", engine, "--expect", "out=right", "--", way});
      EXPECT_EQ(right.status, 0) << right.errors;
      EXPECT_THAT(right.output, HasSubstr("`out` agrees with `right` in all 120 elements."));
      nlohmann::json wrong =
          check({"--engine", engine, "--json", "--expect", "out=right", "--", way, "grid"})
              .report();
      EXPECT_EQ(wrong["verdict"], "FAIL");
      EXPECT_EQ(wrong["compared"][0]["wrong"], 24);
      EXPECT_EQ(wrong["findings"][0]["kind"], "wrong-output");
      EXPECT_THAT(wrong["findings"][0]["message"].dump(),
                  HasSubstr("24 of its 6 x 20 elements (the last 4 columns): `out[0][16]` is"));
    }
  }
}

TEST(Expect, CountsWhatTheHostNeverFetchedAndPointsToTheReason) {
  const test::Ran ran = check({"--expect", "out=right", "--", "array", "short"});
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.output, HasSubstr("(the last 3 rows), which the host never fetched; the "
                                    "`unread-data` that follows may be why"));
}

TEST(Expect, ListsWhatThereIsIfANameDoesNotFit) {
  for (const auto& [option, words] :
       {std::pair("out=rigth", "no variable `rigth`"),
        {"out=too_few", "`too_few` has 7 floats, and `out` has 120 floats"},
        {"out=whole_numbers", "`whole_numbers` has 120 integers"}}) {
    const test::Ran ran = check({"--expect", option, "--", "exit"});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.errors, AllOf(HasSubstr(words), HasSubstr("`right` (120 floats)")));
  }
  EXPECT_THAT(check({"--expect", "got=right", "--", "exit"}).errors, HasSubstr("write are: `out`"));
  EXPECT_THAT(check({"--expect", "out"}).errors, HasSubstr("as in C=ref"));
  EXPECT_THAT(check({"--expect", "out=absent.npy"}).errors, HasSubstr("absent.npy"));
}

TEST(Expect, IsTheSecondOfTwoVersionsInTheTerminalAndOnAPage) {
  const TemporaryFolder folder;
  const std::filesystem::path faulty = test::data("labs/programs/window.cu");
  const std::filesystem::path mended = folder.path() / "r\u00e9par\u00e9 1.cu";
  write_file(mended, replace_all(read_file(faulty), "in[i + 6]", "in[i + 64]"));
  const auto run = [&](std::vector<std::string> words) {
    words.insert(words.begin(), test::program());
    words.insert(words.end(), {"-I", faulty.parent_path()});
    return test::run_command({words});
  };
  EXPECT_THAT(run({"compare", faulty, mended}).output,
              AllOf(HasSubstr("8 + if (t < 6) tile[64 + t] = in[i + 64];"),
                    HasSubstr("They first differ in block 0"),
                    HasSubstr("out[58] = Σ in[k] for k = 58 … 64")));
  nlohmann::json report = run({"compare", faulty, mended, "--json"}).report();
  EXPECT_EQ(report["buggy"]["compared"][0]["wrong"], 24);
  EXPECT_EQ(report["fixed"]["verdict"], "PASS");

  const std::filesystem::path page = folder.path() / "both.html";
  EXPECT_EQ(run({"export", faulty, "--beside", mended, "-o", page}).status, 0);
  EXPECT_THAT(read_file(page), HasSubstr("Where they differ"));
  EXPECT_THAT(run({"compare", faulty, faulty}).errors, HasSubstr("name two files"));
}

TEST(Expect, TakesAFile) {
  const TemporaryFolder folder;
  std::string bytes("\x93NUMPY\x01\0\0\0", 10);
  bytes += "{'descr': '|u1', 'fortran_order': False, 'shape': (6, 20), }\n";
  for (char value = 1; value <= 120; ++value) bytes += value == 45 ? '\0' : value;
  const std::filesystem::path file = folder.path() / "r\u00e9sultat juste.npy";
  write_file(file, bytes);
  EXPECT_THAT(check({"--expect", "out=" + file.string(), "--", "array"}).output,
              HasSubstr("`out[2][4]` is 45, and should be 0"));
}

TEST(Expect, IsOfferedOnlyWhatTheHostWorkedOut) {
  for (const char* way : {"array", "freed", "pinned", "exit", "managed"}) {
    EXPECT_EQ(check({"--json", "--", way}).report()["references"].dump(),
              R"([{"output":"out","reference":"right"}])")
        << way;
  }
  EXPECT_THAT(check({"--", "array"}).output,
              HasSubstr("references.cu --expect out=right -- array"));
}

}  // namespace
}  // namespace smemlab
