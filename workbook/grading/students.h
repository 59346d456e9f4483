#pragma once

#include <optional>

#include "grading/archive.h"

/// Whose each file of a download is (docs/homework.md#a-class).
namespace smemlab::grading {

/// Where a download is from.
enum class Service : std::uint8_t { none, canvas, moodle, blackboard, gradescope };

/// "Canvas"
std::string_view name_of(Service service);

struct Student {
  std::string name;
  std::string id;            ///< as the service has it; may be empty
  std::optional<bool> late;  ///< nothing where the download doesn't say
  std::string email;         ///< may be empty
  Service service = Service::none;
};

struct StudentFile {
  Entry entry;
  std::string own_name;  ///< as the student named it, without any folder
  /// Each sorts later for what came later, and is empty where the download doesn't say.
  std::string attempt;
  std::string upload;
};

struct Class {
  std::vector<std::pair<Student, std::vector<StudentFile>>> students;
  std::vector<Entry> nobodys;
};

/// Throws an `Error` if the names can be read in more than one way. `root` is for its message, and
/// for the name of a lone student.
Class sort_by_student(const std::filesystem::path& root, std::vector<Entry> entries);

/// Of a file that is named by itself.
Student student_of(const std::filesystem::path& file);

/// The last part of the path that Canvas has named after a student's upload; empty if there is
/// none.
std::string canvas_upload_in(const std::filesystem::path& path);

bool is_cuda_source(const std::filesystem::path& name);

/// Hidden files, and what macOS adds to a zip.
bool is_clutter(const Entry& entry);

}  // namespace smemlab::grading
