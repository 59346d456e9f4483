#pragma once

#include "grading/judge.h"
#include "grading/roster.h"

namespace smemlab::grading {

/// A roster with one column of marks to fill in (docs/homework.md#into-the-gradebook).
class Gradebook {
 public:
  /// The column is the one that `wanted` names or, if that is empty, the lesson's, which is added
  /// if need be. Throws an `Error` if there is no such column, no student is in the roster, or two
  /// have one row.
  Gradebook(Roster roster, const course::Lesson& lesson, const std::string& wanted,
            std::span<const Student> students);

  /// Those who have no row.
  [[nodiscard]] std::vector<Student> strangers() const;

  /// "3 marks out of 20 in the column `Lab 2 (77)`"
  [[nodiscard]] std::string summary() const;

  struct Filled {
    std::string bytes;
    std::vector<std::string> remarks;  ///< on the marks that were there already
  };
  /// With a grade for each of the students, in their order. An excused student stays so, and all
  /// other fields are as they were.
  [[nodiscard]] Filled filled(std::span<const Grade> grades) const;

 private:
  void choose_column(const course::Lesson& lesson, const std::string& wanted);
  /// As the roster spells what the column is worth in this row; may be no number.
  [[nodiscard]] std::string worth_in(std::size_t row) const;

  Roster roster_;
  std::vector<Student> students_;
  std::vector<std::vector<std::size_t>> rows_;  ///< of each student
  std::int64_t points_ = 0;                     ///< of the exercise
  std::size_t column_ = 0;
  bool is_new_column_ = false;
};

}  // namespace smemlab::grading
