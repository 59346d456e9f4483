#include <gmock/gmock.h>

#include <array>

#include "support/error.h"
#include "support/files.h"
#include "support/folders.h"
#include "support/text.h"
#include "tests/common/variable.h"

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

TEST(Folders, FollowTheXdgVariablesThatAreAbsolute) {
  const test::Variable home("HOME", "/home/é b");
  const test::Variable cache("XDG_CACHE_HOME", "/scratch");
  const test::Variable config("XDG_CONFIG_HOME", "relative");
  const test::Variable data("XDG_DATA_HOME", "");
  EXPECT_EQ(cache_folder(), "/scratch/smemlab");
  EXPECT_EQ(config_folder(), "/home/é b/.config/smemlab");
  EXPECT_EQ(data_folder(), "/home/é b/.local/share/smemlab");
  const test::Variable no_home("HOME", "");
  EXPECT_THAT(data_folder, ThrowsMessage<Error>(HasSubstr("XDG_DATA_HOME")));
}

TEST(Files, ATemporaryFolderIsPrivateAndItsOwn) {
  const TemporaryFolder one;
  EXPECT_NE(one.path(), TemporaryFolder().path());
  EXPECT_EQ(std::filesystem::status(one.path()).permissions(), std::filesystem::perms::owner_all);
  const test::Variable missing("TMPDIR", one.path() / "none");
  EXPECT_THAT([] { TemporaryFolder(); }, ThrowsMessage<Error>(HasSubstr("TMPDIR")));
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
