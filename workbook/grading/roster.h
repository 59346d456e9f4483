#pragma once

#include <map>
#include <span>

#include "grading/csv.h"
#include "grading/students.h"

/// The table of a class that Canvas, Moodle and Blackboard export, and import again.
namespace smemlab::grading {

class Roster {
 public:
  /// Throws an `Error` unless it has the column by which `service` knows its students.
  Roster(Service service, Csv table);

  /// For students who all have their id at `service`. Throws an `Error` otherwise.
  static Roster of(Service service, std::span<const Student> students);

  /// A student's row, or those of a group's members; none if nothing fits, or several students do.
  [[nodiscard]] std::vector<std::size_t> rows_of(const Student& student) const;

  /// By its heading, in either case.
  [[nodiscard]] std::optional<std::size_t> column(std::string_view heading) const;

  Service service;
  Csv table;  ///< its first row has the headings, and no row is shorter

 private:
  using Index = std::multimap<std::string, std::size_t>;

  Index ids_;     ///< the service's own
  Index logins_;  ///< by which the university knows them
  Index names_;
  Index groups_;
};

}  // namespace smemlab::grading
