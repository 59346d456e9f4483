#include <gmock/gmock.h>

#include <array>

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace smemlab {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Text, WindowsFilesReadAsCleanOnes) {
  EXPECT_EQ(normalise_text("\xEF\xBB\xBFone\r\n\r\ntwo\rthree"), "one\n\ntwo\nthree");
}

TEST(Text, SplitsLines) { EXPECT_THAT(split_lines("a\n\nb\n"), ElementsAre("a", "", "b")); }

TEST(Text, ReplacesEachOccurrenceOnce) { EXPECT_EQ(replace_all("aab-ab", "ab", "b"), "ab-b"); }

TEST(Text, AnIntegerIsTheWholeText) {
  EXPECT_EQ(parse_integer<int>("-12"), -12);
  for (const char* text : {"", "1x", " 1", "1.0", "2147483648"}) {
    EXPECT_EQ(parse_integer<int>(text), std::nullopt) << text;
  }
}

TEST(Text, Counts) {
  EXPECT_EQ(counted(1, "thread"), "1 thread");
  EXPECT_EQ(counted(1792, "access"), "1,792 accesses");
  EXPECT_EQ(counted(0, "launch"), "0 launches");
}

TEST(Text, ShellLineKeepsWordsAsText) {
  EXPECT_EQ(shell_line(std::array<std::string, 4>{"-DN=3", "", "$(ls) b", "it's"}),
            R"(-DN=3 '' '$(ls) b' 'it'\''s')");
}

TEST(Text, FingerprintSeesBoundaries) {
  EXPECT_NE(fingerprint(std::array<std::string, 2>{"ab", "c"}),
            fingerprint(std::array<std::string, 2>{"a", "bc"}));
}

TEST(Files, WritingReplacesAndLeavesNoDraft) {
  const TemporaryFolder folder;
  const auto path = folder.path() / "a b" / "é.txt";
  write_file(path, "old");
  std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  write_file(path, "new");
  EXPECT_EQ(std::filesystem::status(path).permissions(), std::filesystem::perms::owner_all);
  EXPECT_EQ(read_file(path), "new");
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(path.parent_path())), 1);
}

TEST(Files, ErrorsNameTheCause) {
  const TemporaryFolder folder;
  EXPECT_THAT([&] { read_file(folder.path() / "none"); },
              ThrowsMessage<Error>(HasSubstr("No such file")));
  EXPECT_THAT([&] { read_file(folder.path()); }, ThrowsMessage<Error>(HasSubstr("Is a directory")));
  EXPECT_THAT([] { write_file("/dev/full", "x"); }, ThrowsMessage<Error>(HasSubstr("No space")));
}

}  // namespace
}  // namespace smemlab
