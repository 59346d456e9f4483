#include "grading/students.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <regex>
#include <set>

#include "grading/gradescope.h"
#include "support/text.h"

namespace smemlab::grading {
namespace fs = std::filesystem;
namespace {

constexpr std::array service_names{"a plain folder", "Canvas", "Moodle", "Blackboard",
                                   "Gradescope"};

/// What a path says of its file.
struct Claim {
  Service service = Service::none;
  Student student;
  StudentFile file;
};

/// Canvas itself takes the first number between underscores for the id.
std::optional<Claim> canvas_claim(const std::string& part) {
  static const std::regex named(
      R"((?:(LATE_)?(anon)_([A-Za-z0-9]{5})|(.+?)_(LATE_|late_)?(\d+))_(?:(\d{2,})_(.+)|((?:text|link)\.html)))");
  std::smatch match;
  if (!std::regex_match(part, match, named)) return std::nullopt;
  const bool is_anonymous = match[2].matched;
  return Claim{
      Service::canvas,
      {is_anonymous ? "anon_" + match.str(3) : match.str(4), match[is_anonymous ? 3 : 6],
       match[1].matched || match[5].matched},
      {.own_name = match.str(8) + match.str(9), .upload = fmt::format("{:0>20}", match.str(7))}};
}

/// These can't be mistaken for a name that someone chose. Blackboard's student is "TASK_USER" yet.
std::optional<Claim> certain_claim(const std::string& part) {
  static const std::regex moodle(R"((.+?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*))");
  static const std::regex blackboard(R"((.+_.+)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt))");
  static const std::regex gradescope(R"(submission_(\d+))");
  std::smatch match;
  if (std::regex_match(part, match, moodle))
    return Claim{Service::moodle, {match[1], match[2]}, {.own_name = match[3]}};
  if (std::regex_match(part, match, blackboard))
    return Claim{Service::blackboard, {"", match[1]}, {.own_name = match[3], .attempt = match[2]}};
  if (std::regex_match(part, match, gradescope))
    return Claim{Service::gradescope, {part, match[1]}};
  return std::nullopt;
}

/// `below` is the entry's name without the folders that hold the whole class.
Claim claim_of(const Entry& entry, const fs::path& below) {
  std::optional<Claim> claim;
  for (auto part = entry.name.begin(); !claim && part != entry.name.end(); ++part)
    claim = certain_claim(*part);
  if (!claim) claim = canvas_claim(*below.begin());
  if (!claim) {
    const bool is_own_file = is_cuda_source(below) || is_zip(below);
    claim = {.student = {below.has_parent_path() ? *below.begin()
                         : is_own_file           ? below.stem()
                                                 : ""}};
  }
  claim->file.entry = entry;
  if (claim->service == Service::none ||
      (!certain_claim(below.filename()) && below.has_parent_path()))
    claim->file.own_name = below.filename();
  return *claim;
}

/// The folders that all entries are in, as far as they are nobody's own.
fs::path common_folder(std::span<const Entry> entries) {
  fs::path folder;
  for (const fs::path& part : entries[0].name.parent_path()) {
    const std::string start = (folder / part).string() + "/";
    if (certain_claim(part) || !std::ranges::all_of(entries, [&](const Entry& each) {
          return each.name.native().starts_with(start);
        }))
      break;
    folder /= part;
  }
  return folder;
}

/// Up to the last `separator` that all of them have in common.
std::size_t common_start(const std::set<std::string>& names, char separator) {
  const std::string& first = *names.begin();
  const std::string_view same(first.begin(), std::ranges::mismatch(first, *names.rbegin()).in1);
  return same.rfind(separator) + 1;
}

[[noreturn]] void refuse_layout(const fs::path& root, const std::string& why) {
  throw Error(fmt::format("cannot tell whose the files in {} are: {}", root.string(), why));
}

void insist_on_one_layout(const fs::path& root, std::span<const Claim> claims) {
  const auto known =
      std::ranges::find_if(claims, [](const Claim& each) { return each.service != Service::none; });
  std::map<std::string, std::string> canvas_ids;  // by a plain folder's name
  for (const auto& [service, student, file] : claims) {
    const std::string name = file.entry.name;
    if (known != claims.end() && service != known->service &&
        (service != Service::none || is_cuda_source(name) || is_zip(name))) {
      refuse_layout(root,
                    fmt::format("{} is named as by {}, and {} is not. Grade them apart",
                                known->file.entry.name.string(), name_of(known->service), name));
    }
    const auto inner = service == Service::none ? canvas_claim(file.own_name) : std::nullopt;
    if (inner &&
        canvas_ids.try_emplace(student.name, inner->student.id).first->second != inner->student.id)
      refuse_layout(root, fmt::format("the folder {} may be one student's, or a download from "
                                      "Canvas. Name each download by itself",
                                      student.name));
  }
}

/// Both the task and the user may hold underscores. An attempt's receipt settles it, and has the
/// name.
void part_task_from_user(const fs::path& root, std::vector<Claim>& claims) {
  static const std::regex receipt(R"(Name: (.*) \((.+)\))");
  std::map<std::string, Student> students;  // by "TASK_USER"
  std::set<std::string> all;
  for (const auto& [service, student, file] : claims) {
    if (service != Service::blackboard) continue;
    all.insert(student.id);
    if (!file.own_name.empty()) continue;
    const std::string text = normalise_text(file.entry.read(1 << 16).value_or(""));
    const std::string line = text.substr(0, std::min<std::size_t>(text.find('\n'), 300));
    if (std::smatch match;
        std::regex_match(line, match, receipt) && student.id.ends_with("_" + match.str(2)))
      students[student.id] = {match[1], match[2]};
  }
  std::set<std::string> tasks;
  for (const std::string& whole : all) {
    const std::string user = whole.substr(common_start(all, '_'));
    const Student& student = students.try_emplace(whole, Student{user, user}).first->second;
    tasks.insert(whole.substr(0, whole.size() - student.id.size()));
  }
  if (tasks.size() > 1 || tasks.contains(""))
    refuse_layout(root, "they are from Blackboard, but not of one assignment");
  for (Claim& claim : claims) {
    if (claim.service == Service::blackboard) claim.student = students.at(claim.student.id);
  }
}

/// Gradescope lists each submission's students in a file. Each of a group gets the group's files.
void name_submitters(const fs::path& root, std::vector<Claim>& claims) {
  const auto list = std::ranges::find_if(claims, [](const Claim& each) {
    return each.service == Service::none && each.file.own_name == "submission_metadata.yml";
  });
  if (list == claims.end()) return;
  const Submitters submitters = read_submitters(root, list->file.entry);
  claims.erase(list);
  std::vector<Claim> named;
  for (const Claim& claim : claims) {
    const auto [first, last] = submitters.equal_range(claim.student.name);
    if (first == last || claim.service != Service::gradescope) named.push_back(claim);
    for (auto each = first; each != last && claim.service == Service::gradescope; ++each) {
      named.push_back({claim.service, each->second, claim.file});
      named.back().file.attempt = fmt::format("{:0>20}", claim.student.id);
    }
  }
  claims = std::move(named);
}

/// GitHub Classroom's folders are TASK-USER.
void add_ids_of_folders(std::vector<Claim>& claims) {
  std::set<std::string> names;
  for (const Claim& claim : claims) {
    if (claim.service == Service::none && !claim.student.name.empty())
      names.insert(claim.student.name);
  }
  for (Claim& claim : claims) {
    if (names.contains(claim.student.name) && claim.service == Service::none)
      claim.student.id = claim.student.name.substr(names.size() > 1 ? common_start(names, '-') : 0);
  }
}

/// Whether they are the folder that `exercise --folder` writes.
bool is_hand_out(std::span<const Entry> entries, const fs::path& top) {
  const auto has = [&](const fs::path& name) {
    return std::ranges::any_of(entries, [&](const Entry& each) {
      return *each.name.lexically_relative(top).begin() == name;
    });
  };
  return has("answer.cu") && has("lessons");
}

}  // namespace

std::string_view name_of(Service service) {
  return service_names.at(static_cast<std::size_t>(service));
}

bool is_cuda_source(const fs::path& name) { return lower_case(name.extension().string()) == ".cu"; }

std::string canvas_upload_in(const fs::path& path) {
  std::string upload;
  for (const fs::path& part : path) {
    const std::optional<Claim> claim = canvas_claim(part);
    if (claim && part.has_extension() &&
        claim->file.upload.find_first_not_of('0') != std::string::npos)
      upload = part;
  }
  return upload;
}

bool is_clutter(const Entry& entry) {
  return std::ranges::any_of(entry.name, [](const fs::path& part) {
    return part == "__MACOSX" || (part.native().starts_with('.') && part != ".." && part != ".");
  });
}

Student student_of(const fs::path& file) {
  Claim claim = claim_of({file}, file.filename());
  if (claim.service == Service::blackboard)
    claim.student.name = claim.student.id =
        claim.student.id.substr(claim.student.id.rfind('_') + 1);
  if (claim.service == Service::none) claim.student.name = claim.student.id = file.stem();
  claim.student.service = claim.service;
  return claim.student;
}

Class sort_by_student(const fs::path& root, std::vector<Entry> entries) {
  std::erase_if(entries, is_clutter);
  if (entries.empty()) return {};
  const fs::path top = common_folder(entries);
  const bool is_one_students = is_hand_out(entries, top);
  std::vector<Claim> claims;
  for (const Entry& entry : entries) {
    Claim& claim = claims.emplace_back(claim_of(entry, entry.name.lexically_relative(top)));
    if (is_one_students && claim.service == Service::none)
      claim.student.name = top.empty() ? fs::weakly_canonical(root).stem() : top.filename();
  }
  insist_on_one_layout(root, claims);
  if (std::ranges::count(claims, Service::blackboard, &Claim::service) != 0)
    part_task_from_user(root, claims);
  name_submitters(root, claims);
  add_ids_of_folders(claims);

  const bool is_download =
      std::ranges::any_of(claims, [](const Claim& each) { return each.service != Service::none; });
  Class sorted;
  std::map<std::pair<std::string, std::string>, std::pair<Student, std::vector<StudentFile>>>
      students;
  for (auto& [service, student, file] : claims) {
    if (student.name.empty() || (is_download && service == Service::none)) {
      sorted.nobodys.push_back(file.entry);
      continue;
    }
    student.service = service;
    auto& [known, files] = students[{student.name, student.id}];
    if (files.empty() || student.late == true) known = student;
    files.push_back(std::move(file));
  }
  std::map<std::string, int> namesakes;
  for (const auto& [key, each] : students) ++namesakes[key.first];
  for (auto& [key, each] : students) {
    if (namesakes[key.first] > 1) each.first.name = fmt::format("{} ({})", key.first, key.second);
    sorted.students.push_back(std::move(each));
  }
  return sorted;
}

}  // namespace smemlab::grading
