#include "gui/state/preferences.h"

#include <gmock/gmock.h>

#include "tests/gui/files.h"

namespace smemlab::gui {
namespace {

TEST_F(Files, PreferencesAreKeptAndBadOnesIgnored) {
  Preferences chosen{.theme = "dark", .width = 1500, .lesson = "scan-races"};
  chosen.zoom_by(3);
  chosen.panes.at(Emphasis::source).details = 0.3F;
  save_preferences(file_, chosen);
  EXPECT_EQ(load_preferences(file_), chosen);

  for (const char* text :
       {"", "{", "[1]", R"({"format": 1, "zoom": 1e9, "width": "x", "panes": 3})",
        R"({"format": 2, "theme": "dark"})"}) {
    write_file(file_, text);
    EXPECT_EQ(load_preferences(file_), Preferences()) << text;
  }
  save_preferences(file_, chosen);
  EXPECT_EQ(read_file(file_), R"({"format": 2, "theme": "dark"})");
}

}  // namespace
}  // namespace smemlab::gui
