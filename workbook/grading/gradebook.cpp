#include "grading/gradebook.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <regex>

#include "support/text.h"

namespace smemlab::grading {
namespace {

/// Without what Canvas and Blackboard add, as in "Lab 2 (77)" and "Lab 2 [Total Pts: 20 Score]
/// |77". Empty for a column that is no assignment's.
std::string assignment_in(const std::string& heading) {
  static const std::regex added(R"((.{1,255}?) (?:\(\d+\)|\[.{0,99}\] ?\|\d+))");
  std::smatch match;
  return std::regex_match(heading, match, added) ? match.str(1) : "";
}

bool is_row_of_points(const Csv::Row& row) {
  return std::ranges::any_of(
      row, [](const std::string& field) { return trim(field) == "Points Possible"; });
}

/// After a person's comment, and in place of an earlier one of smemlab's. Moodle takes it for HTML.
void add_comment(std::string& field, const std::string& reason) {
  constexpr const char* label = "smemlab: ";
  const std::string_view own = trim(std::string_view(field).substr(0, field.find(label)));
  field = fmt::format("{}{}{}", own, own.empty() ? "" : " ",
                      inert_field(label + escape_markup(reason)));
}

/// It may have a decimal comma. 0 if there is none.
double number_in(const std::string& text) {
  const bool has_point = text.find('.') != std::string::npos;
  const std::string plain = replace_all(trim(text), ",", has_point ? "" : ".");
  double number = 0;
  std::from_chars(plain.data(), plain.data() + plain.size(), number);
  return number;
}

}  // namespace

Gradebook::Gradebook(Roster roster, const course::Lesson& lesson, const std::string& wanted,
                     std::span<const Student> students)
    : roster_(std::move(roster)), students_(students.begin(), students.end()) {
  for (const course::ExerciseTest& test : exercise_of(lesson).tests) points_ += test.points;
  choose_column(lesson, wanted);
  std::map<std::size_t, const Student*> owners;
  for (const Student& student : students) {
    for (const std::size_t row : rows_.emplace_back(roster_.rows_of(student))) {
      if (const auto [owner, is_new] = owners.emplace(row, &student); !is_new)
        throw Error(fmt::format("the answers of {} and of {} are both for row {} of the roster",
                                owner->second->name, student.name, row + 1));
    }
  }
  if (owners.empty())
    throw Error("none of the students is in the roster: is it of this class and this assignment?");
}

void Gradebook::choose_column(const course::Lesson& lesson, const std::string& wanted) {
  std::vector<Csv::Row>& rows = roster_.table.rows;
  if (roster_.service == Service::moodle) {
    const auto grade = roster_.column("Grade");
    if (!grade)
      throw Error("the roster has no column `Grade`: use the assignment's grading worksheet");
    column_ = *grade;
    return;
  }
  const std::string title = wanted.empty() ? lesson.title : wanted;
  std::vector<std::size_t> fitting;
  std::vector<std::string> assignments;
  for (std::size_t index = 0; index < rows[0].size(); ++index) {
    const std::string name = assignment_in(rows[0][index]);
    if (!name.empty()) assignments.push_back(fmt::format("`{}`", rows[0][index]));
    if (lower_case(name) == lower_case(title) || rows[0][index] == title ||
        (wanted.empty() && name == lesson.id))
      fitting.push_back(index);
  }
  if (fitting.size() > 1 || (fitting.empty() && !wanted.empty() && !assignments.empty()))
    throw Error(fmt::format("the roster has {} `{}`; give --column one of {}",
                            fitting.empty() ? "no column" : "several columns", title,
                            fmt::join(assignments, ", ")));
  is_new_column_ = fitting.empty();
  column_ = is_new_column_ ? rows[0].size() : fitting[0];
  if (!is_new_column_) return;
  // Canvas has its assignments between the section and the totals.
  if (const auto section = roster_.column("Section")) column_ = *section + 1;
  for (Csv::Row& row : rows) {
    row.emplace(row.begin() + static_cast<std::ptrdiff_t>(column_),
                &row == rows.data()     ? inert_field(title)
                : is_row_of_points(row) ? std::to_string(points_)
                                        : "");
  }
}

std::string Gradebook::worth_in(std::size_t row) const {
  const std::vector<Csv::Row>& rows = roster_.table.rows;
  if (const auto most = roster_.column("Maximum Grade")) return rows[row][*most];
  const auto top = std::span(rows).first(std::min<std::size_t>(rows.size(), 4));
  if (const auto points = std::ranges::find_if(top, is_row_of_points); points != top.end())
    return (*points)[column_];
  const std::string& heading = rows[0][column_];
  const std::size_t total = heading.rfind("[Total Pts:");
  return total == std::string::npos
             ? ""
             : heading.substr(std::min(heading.find_first_of("0123456789", total), heading.size()));
}

std::vector<Student> Gradebook::strangers() const {
  std::vector<Student> strangers;
  for (std::size_t index = 0; index < students_.size(); ++index) {
    if (rows_[index].empty()) strangers.push_back(students_[index]);
  }
  return strangers;
}

std::string Gradebook::summary() const {
  std::size_t marks = 0;
  for (const std::vector<std::size_t>& rows : rows_) marks += rows.size();
  const double worth = number_in(worth_in(roster_.table.rows.size() - 1));
  return fmt::format("{} out of {} in the {}column `{}`", counted(marks, "mark"),
                     worth > 0 ? worth : static_cast<double>(points_), is_new_column_ ? "new " : "",
                     roster_.table.rows[0][column_]);
}

Gradebook::Filled Gradebook::filled(std::span<const Grade> grades) const {
  std::vector<std::string> remarks;
  Csv table = roster_.table;
  const auto comments = roster_.column("Feedback comments");
  for (std::size_t index = 0; index < grades.size(); ++index) {
    const Verdict& verdict = grades[index].verdict.value();
    for (const std::size_t row : rows_[index]) {
      const std::string before = lower_case(trim(table.rows[row][column_]));
      if (before == "ex" || before == "excused" || before == "exempt") {
        remarks.push_back(students_[index].name + " is excused, and stays so");
        continue;
      }
      const std::string worth = worth_in(row);
      const double scale =
          number_in(worth) > 0 && points_ > 0 ? number_in(worth) / static_cast<double>(points_) : 1;
      std::string& mark = table.rows[row][column_] =
          fmt::to_string(rounded(verdict.earned().sum() * scale));
      if (worth.find(',') != std::string::npos && worth.find('.') == std::string::npos)
        std::ranges::replace(mark, '.', ',');
      if (before.find_first_of("0123456789") == 0 && number_in(before) != number_in(mark))
        remarks.push_back(
            fmt::format("{} had {}, and now has {}", students_[index].name, before, mark));
      if (comments) add_comment(table.rows[row][*comments], verdict.reason);
    }
  }
  if (table.separator == '\t') table.separator = ',';
  return {table.bytes(), remarks};
}

}  // namespace smemlab::grading
