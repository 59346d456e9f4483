// What a lesson's text may hold.
#include <gmock/gmock.h>

#include <random>

#include "authoring/verify.h"
#include "course/format/markdown.h"
#include "course/store.h"
#include "pages/markup.h"
#include "tests/common/local_runs.h"
#include "tests/common/paths.h"
#include "tests/course/pack.h"

namespace smemlab::course {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class LessonText : public testing::Test {
 protected:
  RichText read(std::string_view markdown) {
    return parse_markdown(markdown, 1, mistakes, share_folder() / "assets").front().text;
  }

  Lesson owner;
  Mistakes mistakes{owner};
};

TEST_F(LessonText, HasTablesFormulasAndImages) {
  EXPECT_EQ(plain_text(read("| a | b |\n|---|---|\n| | $x_1 \\times 2^k$ |")),
            "a | b\n | x_1 × 2^k");
  EXPECT_EQ(plain_text(read("$5 and $6, `$a$`")), "$5 and $6, $a$");
  const RichText text = read("![An icon](icon.png)\n\n|a|\n|-|\n|b|");
  EXPECT_GT(text.at(0).image->width, 15);
  EXPECT_THAT(web::prose(text), testing::AllOf(HasSubstr("data:image/png;base64,iVBORw0K"),
                                               HasSubstr("</tr><tr><td>b</td></tr></table>")));
  EXPECT_THAT(mistakes.found(), IsEmpty());
  read("![](../icon.png)\n\n![](icon.svg)\n\n$\\frac12$");
  EXPECT_EQ(mistakes.found().size(), 3);
}

TEST_F(LessonText, AFormulaLosesNoLetter) {
  std::mt19937 random(8);
  for (int round = 0; round < 2000; ++round) {
    std::string text = "x";
    for (int piece = 0; piece < 12; ++piece)
      text += std::array{"$", "x", "^", "{", "}", " ", "2", "é"}[random() % 8];
    ASSERT_EQ(std::ranges::count(plain_text(read(text)), 'x'), std::ranges::count(text, 'x'))
        << text;
  }
}

TEST(Glossary, ExplainsATermWhereItFirstStands) {
  const Lesson lesson = load_catalogue().at("first-barrier");
  std::vector<std::string> terms;
  for (const Paragraph& paragraph : lesson.step(2).text) {
    for (const Span& span : paragraph.spans) {
      if (!span.meaning.empty()) terms.push_back(span.text);
    }
  }
  EXPECT_THAT(terms, ElementsAre("Warp", "hatched", "race"));
}

TEST(LessonFile, NamesWhatAWordProcessorDid) {
  const test::Pack pack;
  const std::filesystem::path file = pack.lesson().file();
  const std::string text = read_file(file);
  write_file(file, replace_all(replace_all(text, " = ", "\u00a0=\u200b "), "```scene", "```Scene"));
  EXPECT_EQ(plain_text(pack.lesson().step(1).text), plain_text(test::Pack().lesson().step(1).text));
  write_file(file, test::replaced(text, "title = \"", "title = \u201c"));
  EXPECT_THAT(test::texts(load_pack(pack.root()).mistakes), ElementsAre(HasSubstr("curly quotes")));
}

TEST(Verify, RefusesWhatCannotBeDrawn) {
  const test::Pack pack;
  const std::filesystem::path file = pack.lesson().file();
  write_file(file, read_file(file) + "\né → 漢\n");
  write_file(pack.root() / "assets/recordings/pairs.smemtrace",
             read_file(share_folder() / "assets/recordings/tour.smemtrace").substr(0, 999));
  EXPECT_THAT(test::texts(authoring::verify(test::local_runs, {pack.lesson()}, {})),
              ElementsAre(HasSubstr("no `漢`"), HasSubstr("its recording")));
}

// Each line has a lesson, the right answer and the title of a step that asked a question in
// smemlab 1.0.0.
TEST(Progress, AnswersStoredByTitleAreFoundAndMeanTheSame) {
  const Catalogue catalogue = load_catalogue();
  const std::string asked = read_file(test::data("course/format-1/questions.txt"));
  ASSERT_GT(split_lines(asked).size(), 14);
  for (const std::string_view line : split_lines(asked)) {
    const std::size_t space = line.find(' ');
    const LessonProgress progress{.answers = {{std::string(line.substr(space + 3)),
                                               static_cast<std::size_t>(line[space + 1] - '0')}}};
    EXPECT_EQ(
        std::ranges::count_if(catalogue.at(line.substr(0, space)).steps,
                              [&](const Step& step) {
                                return progress.answer_to(step) &&
                                       step.question->answers[*progress.answer_to(step)].correct;
                              }),
        1)
        << line;
  }
}

}  // namespace
}  // namespace smemlab::course
