#include "grading/submissions.h"

#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <regex>
#include <set>

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace smemlab::grading {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t most_entries = 20'000;
constexpr std::size_t longest_entry_name = 1024;
constexpr std::uintmax_t most_zip_bytes = std::uintmax_t{1} << 30;

/// A file in a folder or a zip.
struct Entry {
  fs::path name;
  std::function<std::string()> read;  ///< throws an `Error` that a student can be told
};

struct Student {
  std::string name;
  std::string number;  ///< tells namesakes apart

  auto operator<=>(const Student&) const = default;
};

std::optional<Student> student_of_export(const fs::path& name) {
  static const std::regex moodle(R"((.+)_(\d+)_assignsubmission_.*)");
  static const std::regex canvas(R"(([^_]+)_(?:LATE_|late_)?(\d{2,})_\d{2,}_.+)");
  static const std::regex gradescope(R"((submission_\d+)())");
  for (const fs::path& part : name) {
    std::smatch match;
    for (const std::regex* pattern : {&moodle, &canvas, &gradescope}) {
      if (std::regex_match(part.native(), match, *pattern)) return Student{match[1], match[2]};
    }
  }
  return std::nullopt;
}

bool is_answer(const fs::path& name) { return lower_case(name.extension().string()) == ".cu"; }

bool is_clutter(const Entry& entry) {
  return std::ranges::any_of(entry.name, [](const fs::path& part) {
    return part == "__MACOSX" || (part.native().starts_with('.') && part != ".." && part != ".");
  });
}

Submission submission_of(fs::path file, std::string student,
                         const std::function<std::string()>& read) {
  Submission submission{std::move(file), std::move(student)};
  try {
    submission.text = read();
  } catch (const Error& error) {
    submission.problem = error.what();
  }
  return submission;
}

void add_class(const fs::path& root, std::vector<Entry> entries,
               std::vector<Submission>& submissions) {
  std::erase_if(entries, is_clutter);
  const auto is_below_first = [&](const Entry& entry) {
    return entry.name.has_parent_path() && *entry.name.begin() == *entries[0].name.begin();
  };
  const bool has_one_top = !entries.empty() && std::ranges::all_of(entries, is_below_first);
  std::map<Student, std::vector<const Entry*>> students;
  for (const Entry& entry : entries) {
    const fs::path below =
        has_one_top ? entry.name.lexically_relative(*entry.name.begin()) : entry.name;
    std::optional<Student> student = student_of_export(entry.name);
    if (!student && below.has_parent_path()) student = Student{*below.begin()};
    if (!student && is_answer(below)) student = Student{below.stem()};
    if (student) students[*student].push_back(&entry);
  }
  if (students.empty()) throw Error(root.string() + " holds no .cu file");
  std::map<std::string, int> namesakes;
  for (const auto& [student, files] : students) ++namesakes[student.name];
  for (const auto& [student, files] : students) {
    const std::string name = namesakes[student.name] > 1
                                 ? fmt::format("{} ({})", student.name, student.number)
                                 : student.name;
    const std::size_t before = submissions.size();
    for (const Entry* entry : files) {
      if (is_answer(entry->name))
        submissions.push_back(submission_of(root / entry->name.relative_path(), name, entry->read));
    }
    if (submissions.size() == before)
      submissions.push_back(
          {root / files[0]->name.relative_path(), name, "", "No `.cu` file was handed in."});
  }
}

std::string read_answer(const fs::path& file) {
  std::error_code missing;
  if (fs::is_other(file, missing)) throw Error("It is not a regular file.");
  if (fs::file_size(file, missing) > max_answer_bytes && !missing) throw Error(too_large_an_answer);
  return read_file(file);
}

void check_count(const fs::path& root, std::size_t entries) {
  if (entries > most_entries)
    throw Error(fmt::format("{} has more than {} entries, which is the limit", root.string(),
                            with_commas(most_entries)));
}

void add_folder(const fs::path& folder, std::vector<Submission>& submissions) {
  std::vector<Entry> entries;
  std::error_code failure;
  for (fs::recursive_directory_iterator at(folder, failure), end; !failure && at != end;
       at.increment(failure)) {
    if (at->is_directory() && !at->is_symlink()) continue;
    entries.push_back({at->path().lexically_relative(folder), [file = at->path()] {
                         if (fs::is_symlink(file))
                           throw Error(
                               "It is a link, not a file.");  // It might lead to another's answer.
                         return read_answer(file);
                       }});
    check_count(folder, entries.size());
  }
  if (failure) throw Error(fmt::format("cannot read {}: {}", folder.string(), failure.message()));
  std::ranges::sort(entries, {}, &Entry::name);
  add_class(folder, std::move(entries), submissions);
}

std::string read_zipped(zip_t* archive, zip_uint64_t index) {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive, index, 0),
                                                                zip_fclose);
  std::string bytes(max_answer_bytes + 1, '\0');
  const zip_int64_t size = file ? zip_fread(file.get(), bytes.data(), bytes.size()) : -1;
  if (std::cmp_greater(size, max_answer_bytes)) throw Error(too_large_an_answer);
  // The checksum is compared by the read that finds the end.
  if (size < 0 || zip_fread(file.get(), &bytes.back(), 1) != 0) {
    throw std::runtime_error(file ? zip_file_strerror(file.get()) : zip_strerror(archive));
  }
  return bytes.substr(0, size);
}

void add_zip(const fs::path& path, std::vector<Submission>& submissions) {
  std::error_code missing;
  if (fs::file_size(path, missing) > most_zip_bytes && !missing)
    throw Error(path.string() + " is larger than 1 GB, which is the limit for a zip");
  const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
      zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard);
  if (!archive)
    throw Error(fmt::format("cannot read {}: {}", path.string(),
                            missing ? missing.message() : "it is not a whole zip file"));
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive.get(), 0));
  check_count(path, count);
  std::vector<Entry> entries;
  std::string damage;  // It is no student's fault.
  for (zip_uint64_t index = 0; index < count; ++index) {
    const char* stored = zip_get_name(archive.get(), index, ZIP_FL_ENC_GUESS);
    const std::string name = replace_all(stored != nullptr ? stored : "", "\\", "/");
    if (name.size() > longest_entry_name)
      throw Error(path.string() + " has an entry whose name is longer than 1,024 bytes");
    if (name.empty() || name.ends_with('/')) continue;
    entries.push_back({name, [&, index, name]() -> std::string {
                         try {
                           return read_zipped(archive.get(), index);
                         } catch (const Error&) {
                           throw;
                         } catch (const std::runtime_error& cause) {
                           return damage = fmt::format("cannot read {} in {}: {}", name,
                                                       path.string(), cause.what());
                         }
                       }});
  }
  add_class(path, std::move(entries), submissions);
  if (!damage.empty()) throw Error(damage);
}

}  // namespace

std::vector<Submission> read_submissions(std::span<const fs::path> paths) {
  std::vector<Submission> submissions;
  for (const fs::path& path : paths) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      add_folder(path, submissions);
    } else if (lower_case(path.extension().string()) == ".zip") {
      add_zip(path, submissions);
    } else {
      submissions.push_back(
          submission_of(path, student_of_export(path).value_or(Student{path.stem()}).name,
                        [&] { return read_answer(path); }));
    }
  }
  return submissions;
}

}  // namespace smemlab::grading
