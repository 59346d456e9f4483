#include <gmock/gmock.h>

#include <random>

#include "presentation/route.h"
#include "presentation/slide.h"
#include "support/files.h"
#include "support/text.h"

namespace smemlab::presentation {
namespace {

using replay::Direction;
using testing::ElementsAre;
using testing::HasSubstr;

class Playlists : public testing::Test {
 protected:
  [[nodiscard]] course::Playlist load(const std::string& text) const {
    write_file(folder.path() / "m\u00fd talk.toml", text);
    return course::load_playlist(folder.path() / "m\u00fd talk.toml", catalogue);
  }

  void expect_mistake(const std::string& text, const std::string& part) const {
    EXPECT_THAT([&] { std::ignore = load(text); }, testing::ThrowsMessage<Error>(HasSubstr(part)));
  }

  const course::Catalogue catalogue = course::load_catalogue();
  const std::size_t rule = rule_slide(catalogue.at("scan-races"));
  const std::string start = "format = 1\n[[lesson]]\nid = \"scan-races\"\n";
  TemporaryFolder folder;
};

TEST_F(Playlists, NameStepsByNumberOrIdHoweverTheFileWasSaved) {
  const std::string text = start + "steps = [4, \"the-race\", \"rule\", \"exercise\"]\n";
  for (const std::string& saved : {text, "\xEF\xBB\xBF" + replace_all(text, "\n", "\r\n")}) {
    EXPECT_THAT(load(saved).entries,
                ElementsAre(Place{"scan-races", 3}, Place{"scan-races", 1},
                            Place{"scan-races", rule}, Place{"scan-races", rule + 1}));
  }
  EXPECT_EQ(load(start).entries.size(), rule + 1) << "every step, and the rule";
}

TEST_F(Playlists, NameEachMistakeWithItsLine) {
  expect_mistake(start + "steps = [1,\n99]\n", "talk.toml:5: scan-races has no step `99`");
  expect_mistake(start + "steps = []\n", ":4: name a step");
  expect_mistake(start + "step = [1]\n", ":4: unknown key `step`");
  expect_mistake(replace_all(start, "scan-races", "scan"), ":3: there is no lesson `scan`");
  expect_mistake(replace_all(start, "= 1", "= 2"), ":1: this smemlab reads format 1");
  expect_mistake("format = 1\nlesson = []\n", "needs a [[lesson]]");
  expect_mistake("", "`format`");
}

TEST_F(Playlists, GiveSlidesThatExistOrAnErrorWhateverIsTyped) {
  std::mt19937 random(7);
  const std::string good = start + "steps = [1, 10, \"rule\"]\n[[lesson]]\nid = \"tour\"\n";
  int read = 0;
  for (int round = 0; round < 400; ++round) {
    std::string text = good;
    text[random() % text.size()] = "0129 \n\"[],=x-"[random() % 13];
    try {
      for (const auto& [lesson, slide] : load(text).entries)
        ASSERT_LT(slide, slide_count(catalogue.at(lesson))) << text;
      ++read;
    } catch (const Error& error) {
      ASSERT_THAT(error.what(), HasSubstr("talk.toml:")) << text;
    }
  }
  EXPECT_GT(read, 0);
}

TEST_F(Playlists, AreWalkedBothWaysEvenWithASlideTwice) {
  const course::Playlist playlist = load(start + "steps = [2, 1, 2, 4]\n");
  Route route(playlist);
  std::vector<Place> walked{playlist.entries.front()};
  while (const auto next = route.go(catalogue, walked.back(), Direction::forward))
    walked.push_back(*next);
  EXPECT_EQ(walked, playlist.entries);
  for (; walked.size() > 1; walked.pop_back())
    EXPECT_EQ(route.go(catalogue, walked.back(), Direction::back), walked[walked.size() - 2]);
  EXPECT_FALSE(route.go(catalogue, walked.back(), Direction::back));
  EXPECT_EQ(route.go(catalogue, {"tour", 2}, Direction::forward), playlist.entries[1])
      << "from a detour, the lecture goes on";
}

}  // namespace
}  // namespace smemlab::presentation
