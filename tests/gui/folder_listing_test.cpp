#include "gui/state/folder_listing.h"

#include <gmock/gmock.h>

#include "tests/gui/files.h"

namespace smemlab::gui {
namespace {

using testing::ElementsAre;

TEST_F(Files, TheOpenDialogListsFoldersThenProgramsAndTraces) {
  for (const char* name : {"z/x", "a.smemtrace", "b.cu", "c.txt", ".hidden.cu"}) {
    write_file(file_.parent_path() / name, "");
  }
  using Entry = FolderListing::Entry;
  EXPECT_THAT(list_folder(file_.parent_path()).entries,
              ElementsAre(Entry{"z", true}, Entry{"a.smemtrace"}, Entry{"b.cu"}, Entry{"k.cu"}));
  EXPECT_NE(list_folder(folder_.path() / "missing").error, "");
}

}  // namespace
}  // namespace smemlab::gui
