#include "gui/state/document.h"

#include <gmock/gmock.h>

#include "gui/state/plan.h"
#include "support/error.h"
#include "tests/gui/files.h"

namespace smemlab::gui {
namespace {

using testing::HasSubstr;

/// A file system's clock may not tick between two writes.
void save_outside(const std::filesystem::path& path, std::string_view text) {
  write_file(path, text);
  std::filesystem::last_write_time(
      path, std::filesystem::last_write_time(path) + std::chrono::seconds(2));
}

TEST_F(Files, EditsSurviveAndLeaveTheFileAlone) {
  for (const auto kind : {Document::Kind::lesson_file, Document::Kind::own_file}) {
    const SharedDocument first = open(kind);
    first->edit("changed\n");
    first->keep();
    EXPECT_EQ(read_file(file_), "original\n");

    const SharedDocument second = open(kind);
    EXPECT_EQ(second->text(), "changed\n");
    EXPECT_FALSE(second->approved());
    second->reset();
    EXPECT_EQ(open(kind)->text(), "original\n");
  }
}

TEST_F(Files, SaveWritesOnlyTheUsersOwnFileAndKeepsItsStyle) {
  write_file(file_, "\xEF\xBB\xBFone\r\ntwo\r\n");
  const SharedDocument lesson = open(Document::Kind::lesson_file);
  lesson->edit("no\n");
  lesson->save();
  EXPECT_EQ(read_file(file_), "\xEF\xBB\xBFone\r\ntwo\r\n");

  const SharedDocument own = open(Document::Kind::own_file);
  EXPECT_EQ(own->text(), "one\ntwo\n");
  own->edit("one\nthree\n");
  own->save();
  EXPECT_EQ(read_file(file_), "\xEF\xBB\xBFone\r\nthree\r\n");
  EXPECT_FALSE(own->edited());
  EXPECT_FALSE(own->reload());
}

TEST_F(Files, AnOutsideSaveReloads) {
  const SharedDocument own = open(Document::Kind::own_file);
  own->edit("typed\n");
  own->keep();
  EXPECT_FALSE(own->reload());
  save_outside(file_, "outside\r\n");
  EXPECT_TRUE(own->reload());
  EXPECT_EQ(own->text(), "outside\n");
  EXPECT_FALSE(own->edited());

  const SharedDocument lesson = open(Document::Kind::lesson_file);
  lesson->hand_out();
  save_outside(lesson->outside_path(), "mine\n");
  EXPECT_TRUE(lesson->reload());
  EXPECT_EQ(lesson->text(), "mine\n");
  EXPECT_EQ(read_file(file_), "outside\r\n");
}

TEST_F(Files, BinaryFilesAreRefusedByName) {
  write_file(file_, std::string("\177ELF\0\0", 6));
  EXPECT_THAT([&] { open(Document::Kind::own_file); },
              testing::ThrowsMessage<Error>(HasSubstr("k.cu is not a text file")));
}

}  // namespace
}  // namespace smemlab::gui
