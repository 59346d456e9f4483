#include "grading/gradebook.h"

#include <gmock/gmock.h>

#include <random>

#include "grading/text_entry.h"

/// Tidy 5.9 never frees the 24 bytes of its parser's stack, whatever its caller does.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::visibility("default")]] const char* __lsan_default_suppressions() {
  return "leak:libtidy.so";
}

namespace smemlab::grading {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

const course::Lesson four_points{
    .id = "lab", .title = "Lab 2", .exercise = course::Exercise{.tests = {{.points = 4}}}};

/// Each student has 3 of 4 points.
std::string filled(Service service, const std::string& roster, const std::vector<Student>& students,
                   const std::string& column = "") {
  const Gradebook book(
      roster.empty() ? Roster::of(service, students) : Roster(service, Csv::parse(roster)),
      four_points, column, students);
  const Verdict verdict{.reason = "=a<b", .tests = {{.points = 4, .earned = {2, 1}}}};
  return book.filled(std::vector<Grade>(students.size(), {.verdict = verdict})).bytes;
}

Student from(Service service, const char* name, const char* id) {
  return {.name = name, .id = id, .service = service};
}

TEST(Csv, ReadsWhatItWrites) {
  std::mt19937 random(7);
  const std::array<std::string, 8> pieces{",", "\"", "\n", ";", "\t", "é", " ", "a"};
  for (int round = 0; round < 500; ++round) {
    Csv table{.separator = ",;\t"[round % 3]};
    table.rows.assign(1 + (random() % 4), Csv::Row(2 + (random() % 3)));
    for (Csv::Row& row : table.rows) {
      for (std::string& field : row) {
        for (auto count = random() % 4; count > 0; --count)
          field += pieces.at(random() % pieces.size());
      }
    }
    ASSERT_EQ(Csv::parse(table.bytes()).rows, table.rows) << table.bytes();
  }
  EXPECT_THROW(Csv::parse("a,\"b\n"), Error);
}

TEST(Gradebook, CanvasGetsItsColumnScaledAndTheRestUnchanged) {
  const std::string roster =
      "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (5),Lab 2 (6),Current Score\r\n"
      "    Points Possible,,,,,10.00,10.00,(read only)\r\n"
      "\"One, A\",11,s1,a1,X,9.00,,90\r\n"
      "\"Two, B\",12,s2,b2,X,8.00,1.00,80\r\n";
  const std::string wanted = std::string(roster).replace(roster.find(",,90"), 2, ",7.5,");
  EXPECT_EQ(filled(Service::canvas, roster,
                   {from(Service::canvas, "onea", "11"), from(Service::canvas, "gone", "13")}),
            wanted);
  EXPECT_EQ(filled(Service::canvas, roster, {from(Service::none, "lab-a1", "a1")}), wanted);
  const std::string excused = std::string(roster).replace(roster.find(",,90"), 2, ",EX,");
  EXPECT_EQ(filled(Service::canvas, excused, {from(Service::canvas, "onea", "11")}), excused);
  EXPECT_EQ(filled(Service::canvas, roster, {from(Service::moodle, "A One", "12")}), wanted);
  EXPECT_THAT(filled(Service::canvas, roster, {from(Service::canvas, "onea", "11")}, "lab 1"),
              HasSubstr("X,7.5,,90"));
  EXPECT_THAT(
      [&] { filled(Service::canvas, roster, {from(Service::canvas, "onea", "11")}, "Lab 9"); },
      ThrowsMessage<Error>(HasSubstr("`Lab 1 (5)`, `Lab 2 (6)`")));
  EXPECT_THAT([&] { filled(Service::canvas, roster, {from(Service::canvas, "gone", "13")}); },
              ThrowsMessage<Error>(HasSubstr("none of the students")));
  EXPECT_THAT(
      [&] {
        filled(Service::canvas, roster,
               {from(Service::none, "a1", "a1"), from(Service::none, "s1", "s1")});
      },
      ThrowsMessage<Error>(HasSubstr("both for row 3")));
  EXPECT_EQ(filled(Service::canvas, "", {from(Service::canvas, "=x", "11")}),
            "Student,ID,SIS User ID,SIS Login ID,Section,Lab 2\r\n    Points "
            "Possible,,,,,4\r\n'=x,11,,,,3\r\n");
  EXPECT_THAT([&] { filled(Service::canvas, "", {from(Service::none, "a1", "a1")}); },
              ThrowsMessage<Error>(HasSubstr("--roster")));
}

TEST(Gradebook, MoodleGivesAGroupsMarkToEachMember) {
  const Csv table = Csv::parse(filled(
      Service::moodle,
      "Identifier;Full name;Group;Grade;Maximum Grade;Last modified (grade);Feedback comments\n"
      "Participant 7;A;Team 1;;10,00;-;See me. smemlab: old\nParticipant 8;B;Team "
      "1;;10,00;-;\nParticipant 2;C;Team "
      "2;;10,00;-;\n",
      {from(Service::moodle, "Team 1", "2")}));
  EXPECT_THAT(table.rows[1], ElementsAre("Participant 7", "A", "Team 1", "7,5", "10,00", "-",
                                         "See me. smemlab: =a&#60;b"));
  EXPECT_EQ(table.rows[2][3], "7,5");
  EXPECT_EQ(table.rows[3][3], "");
  EXPECT_THAT(filled(Service::moodle, "", {from(Service::moodle, "A", "7")}),
              HasSubstr("Participant 7,A,3,-,"));
}

TEST(Gradebook, BlackboardsExportIsUtf16WithTabs) {
  std::string roster = "\xFF\xFE";
  for (const char byte : std::string_view(
           "\"Username\"\t\"Lab 2 [Total Pts: 100 Score] |42\"\r\n\"AB_1\"\t\"Needs Grading\"\r\n"))
    roster += {byte, '\0'};
  EXPECT_EQ(filled(Service::blackboard, roster, {from(Service::blackboard, "A B", "ab_1")}),
            "Username,Lab 2 [Total Pts: 100 Score] |42\r\nAB_1,75\r\n");
  EXPECT_THAT([&] { filled(Service::moodle, roster, {}); },
              ThrowsMessage<Error>(HasSubstr("no column `Identifier`")));
}

TEST(TextEntry, IsTheCodeThatWasPasted) {
  EXPECT_EQ(code_in_page("<html><title>T</title><h1>Lab: A</h1><div><p>// a&nbsp;b</p><p>x &lt; "
                         "<b>y</b> &amp;&amp; é<br>z</p></div>"),
            "// a b\nx < y && é\nz\n\n");
  EXPECT_EQ(code_in_page("<p>Here it is:</p><pre>a\n  b</pre><p>Thanks</p>"), "a\n  b\n");
  EXPECT_EQ(code_in_page("").find_first_not_of('\n'), std::string::npos);
}

}  // namespace
}  // namespace smemlab::grading
