#include "grading/submissions.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <regex>
#include <set>

#include "grading/text_entry.h"
#include "source/lexer.h"
#include "support/text.h"

namespace smemlab::grading {
namespace fs = std::filesystem;
namespace {

/// The names of the kernels that have a body.
std::set<std::string> kernels_in(const std::string& text) {
  const source::Tokens tokens(text);
  std::set<std::string> names;
  bool is_kernel = false;
  int depth = 0;
  std::string_view previous;
  std::string_view name;
  for (const source::Token& token : tokens.all()) {
    if (token.text == "__global__") is_kernel = true;
    if (token.text == "(" && depth++ == 0) name = previous;
    if (token.text == ")" && depth > 0) --depth;
    if (token.text == "{" && is_kernel) names.emplace(name);
    if (token.is_one_of({"{", ";"})) is_kernel = false;
    previous = token.text;
  }
  return names;
}

/// An editor or a service may have added to a kernel file's name.
bool may_be_source(const fs::path& name) {
  return std::ranges::count(std::array{".cu", ".cuh", ".cpp", ".c", ".txt"},
                            lower_case(name.extension().string())) != 0;
}

Submission submission_of(fs::path file, Student student, const Entry& entry) {
  Submission submission{std::move(file), std::move(student)};
  try {
    const std::optional<std::string> text = entry.read(max_answer_bytes);
    submission.text = text.value_or("");
    if (!text) submission.problem = too_large_an_answer;
  } catch (const DamagedZip&) {  // It is no student's fault.
    throw;
  } catch (const Error& error) {
    submission.problem = error.what();
  }
  return submission;
}

bool is_text_entry(const StudentFile& file) {
  return file.own_name == "text.html" || file.own_name == "onlinetext.html";
}

/// Reads as the code in it. Markup may take many times the room.
Entry as_code(const Entry& page) {
  return {page.name, [read = page.read](std::size_t most) {
            const std::optional<std::string> html = read(8 * most);
            return html ? std::optional(code_in_page(*html)) : std::nullopt;
          }};
}

/// Finds one student's answer among their files.
class AnswerChoice {
 public:
  AnswerChoice(const fs::path& root, const Student& student, const std::string& exercise,
               std::vector<PassedOver>& passed_over)
      : root_(root), student_(student), exercise_(exercise), passed_over_(passed_over) {}

  Submission choose(const std::vector<StudentFile>& files) {
    const std::string last = std::ranges::max(files, {}, &StudentFile::attempt).attempt;
    for (const StudentFile& file : files) {
      if (file.attempt != last) {
        pass_over(file, "it is of an earlier attempt");
      } else if (is_zip(file.own_name)) {
        add_zip(file);
      } else {
        add(file);
      }
    }
    if (candidates_.empty()) return without_answer(files.back());
    narrow_down();
    Submission chosen = candidates_[0].submission;
    const bool are_alike = std::ranges::all_of(
        candidates_, [&](const Candidate& each) { return each.submission.text == chosen.text; });
    if (!are_alike && candidates_[0].defines_kernel) {
      chosen.doubt = fmt::format(
          "{} files define the kernel: remove all but one of {}", candidates_.size(),
          fmt::join(
              std::views::transform(
                  candidates_, [](const Candidate& each) { return each.file.entry.name.string(); }),
              ", "));
      return chosen;
    }
    for (const Candidate& other : std::span(candidates_).subspan(1))
      pass_over(other.file, are_alike ? "it is a copy" : "it doesn't define the kernel");
    return chosen;
  }

 private:
  struct Candidate {
    StudentFile file;
    Submission submission;
    bool defines_kernel = false;
    bool is_unchanged = false;
  };

  void pass_over(const StudentFile& file, std::string reason) {
    passed_over_.push_back({root_ / file.entry.name, std::move(reason)});
  }

  void add(const StudentFile& file) {
    if (!may_be_source(file.own_name) && !is_text_entry(file))
      return pass_over(file, "it is no source file");
    Candidate candidate{file,
                        submission_of(root_ / file.entry.name, student_,
                                      is_text_entry(file) ? as_code(file.entry) : file.entry)};
    const std::string text = normalise_text(candidate.submission.text);
    const std::set<std::string> wanted = kernels_in(exercise_);
    candidate.defines_kernel = std::ranges::any_of(
        kernels_in(text), [&](const std::string& name) { return wanted.contains(name); });
    candidate.is_unchanged = trim(text) == trim(exercise_);
    if (!candidate.defines_kernel && !is_cuda_source(file.own_name))
      return pass_over(file, "it doesn't define the kernel");
    candidates_.push_back(std::move(candidate));
  }

  void add_zip(const StudentFile& zip) {
    std::vector<Entry> entries;
    try {
      entries = entries_of_zip(zip.entry);
    } catch (const DamagedZip&) {
      throw;
    } catch (const Error& error) {
      zip_problem_ = error.what();
      pass_over(zip, zip_problem_);
    }
    for (const Entry& entry : entries) {
      if (!is_clutter(entry)) add({entry, entry.name.filename(), zip.attempt, zip.upload});
    }
  }

  [[nodiscard]] Submission without_answer(const StudentFile& file) const {
    const bool is_page = fs::path(file.own_name).extension() == ".html";
    return {root_ / file.entry.name, student_, "",
            !zip_problem_.empty() ? zip_problem_
            : is_page
                ? "No `.cu` file was handed in, only a link or a text entry without the kernel."
                : "No `.cu` file was handed in."};
  }

  template <typename Rank>
  void keep_best(const char* reason, Rank rank) {
    const auto best = rank(std::ranges::max(candidates_, {}, rank));
    std::erase_if(candidates_, [&](const Candidate& each) {
      if (rank(each) < best) pass_over(each.file, reason);
      return rank(each) < best;
    });
  }

  void narrow_down() {
    static const std::regex answer(R"(answer(-\d+)?\.cu)", std::regex::icase);
    keep_best("it doesn't define the kernel",
              [](const Candidate& each) { return each.defines_kernel; });
    keep_best("it is the exercise as it was handed out",
              [](const Candidate& each) { return !each.is_unchanged; });
    keep_best("answer.cu counts",
              [](const Candidate& each) { return std::regex_match(each.file.own_name, answer); });
    keep_best("a `.cu` file counts",
              [](const Candidate& each) { return is_cuda_source(each.file.own_name); });
    keep_best("a later upload counts", [](const Candidate& each) { return each.file.upload; });
  }

  const fs::path& root_;
  const Student& student_;
  const std::string& exercise_;
  std::vector<PassedOver>& passed_over_;
  std::vector<Candidate> candidates_;
  std::string zip_problem_;
};

void add_class(const fs::path& root, std::vector<Entry> entries, const std::string& exercise,
               Submissions& all) {
  const Class sorted = sort_by_student(root, std::move(entries));
  if (sorted.students.empty()) throw Error(root.string() + " holds no .cu file");
  for (const Entry& entry : sorted.nobodys)
    all.passed_over.push_back({root / entry.name, "it is no student's"});
  for (const auto& [student, files] : sorted.students)
    all.answers.push_back(AnswerChoice(root, student, exercise, all.passed_over).choose(files));
}

}  // namespace

Submissions read_submissions(std::span<const fs::path> paths, const std::string& exercise) {
  Submissions all;
  for (const fs::path& path : paths) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      add_class(path, entries_of_folder(path), exercise, all);
    } else if (is_zip(path)) {
      add_class(path, entries_of_zip(path), exercise, all);
    } else {
      all.answers.push_back(submission_of(path, student_of(path), entry_of_file(path)));
    }
  }
  // A group's files are passed over for each of its members.
  std::set<fs::path> named;
  std::erase_if(all.passed_over,
                [&](const PassedOver& each) { return !named.insert(each.file).second; });
  return all;
}

}  // namespace smemlab::grading
