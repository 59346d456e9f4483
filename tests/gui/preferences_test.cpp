#include "gui/state/preferences.h"

#include <gmock/gmock.h>

#include <random>

#include "gui/state/words.h"
#include "tests/gui/files.h"

namespace smemlab::gui {
namespace {

TEST_F(Files, PreferencesAreKeptAndBadOnesIgnored) {
  Preferences chosen{.theme = "dark", .width = 1500, .lesson = "scan-races"};
  chosen.zoom_by(3);
  chosen.remember({.files = {"/a b/c.cu"}, .defines = {"N=3"}, .expectations = {"C=ref"}});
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

TEST(Words, ComeBackFromAFieldAsTheyWentIn) {
  std::mt19937 random(1);
  constexpr std::string_view letters = "ab \"\\\t=";
  for (int round = 0; round < 500; ++round) {
    std::vector<std::string> words(random() % 4);
    for (std::string& word : words) {
      for (auto left = random() % 4; left > 0; --left) word += letters[random() % letters.size()];
    }
    ASSERT_EQ(split_words(join_words(words)), words) << join_words(words);
  }
}

}  // namespace
}  // namespace smemlab::gui
