#include "grading/roster.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "source/lexer.h"
#include "support/text.h"

namespace smemlab::grading {
namespace {

/// Without case, spaces and punctuation, as downloads spell names.
std::string letters_of(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char byte) { return byte == '_' || !source::is_word_byte(byte); });
  return letters;
}

const char* id_heading(Service service) {
  return service == Service::canvas ? "ID" : service == Service::moodle ? "Identifier" : "Username";
}

}  // namespace

Roster::Roster(Service its_service, Csv its_table)
    : service(its_service), table(std::move(its_table)) {
  std::optional<std::size_t> id = table.rows.empty() ? std::nullopt : column(id_heading(service));
  if (!id)
    throw Error(fmt::format("it has no column `{}`, so it is not what {} exports in English",
                            id_heading(service), name_of(service)));
  const std::size_t width = std::ranges::max(table.rows, {}, &Csv::Row::size).size();
  for (Csv::Row& row : table.rows) row.resize(width);
  for (std::size_t index = 1; index < table.rows.size(); ++index) {
    const auto field = [&](std::string_view heading) {
      const auto at = column(heading);
      return at ? lower_case(trim(table.rows[index][*at])) : "";
    };
    const auto add = [&](Index& all, const std::set<std::string>& keys) {
      for (const std::string& key : keys) {
        if (!key.empty()) all.emplace(key, index);
      }
    };
    std::string own = field(id_heading(service));
    if (service == Service::moodle) own.erase(0, own.find_last_not_of("0123456789") + 1);
    add(ids_, {own});
    const std::string email = field("Email address");
    add(logins_, {field("SIS User ID"), field("SIS Login ID"), field("Student ID"),
                  field("ID number"), field("Username"), email, email.substr(0, email.find('@'))});
    // Canvas has "Last, First".
    const std::string student = field("Student");
    const std::size_t comma = std::min(student.find(','), student.size());
    const std::string first = field("First Name") + field("FirstName") + student.substr(comma);
    const std::string last = field("Last Name") + field("LastName") + student.substr(0, comma);
    add(names_,
        {letters_of(first + last), letters_of(last + first), letters_of(field("Full name"))});
    add(groups_, {letters_of(field("Group"))});
  }
}

Roster Roster::of(Service service, std::span<const Student> students) {
  Csv table{{service == Service::canvas
                 ? Csv::Row{"Student", "ID", "SIS User ID", "SIS Login ID", "Section"}
             : service == Service::moodle ? Csv::Row{"Identifier", "Full name", "Grade",
                                                     "Last modified (grade)", "Feedback comments"}
                                          : Csv::Row{"Username"}}};
  if (service == Service::canvas) table.rows.push_back({"    Points Possible"});
  for (const Student& student : students) {
    if (student.service != service || student.id.empty() ||
        (service == Service::canvas && !parse_integer<std::uint64_t>(student.id)))
      throw Error(
          fmt::format("the files don't give {}'s id for {}: export the class from there, and name "
                      "that file with --roster",
                      name_of(service), student.name));
    const std::string name = inert_field(student.name);
    table.rows.push_back(service == Service::canvas ? Csv::Row{name, student.id}
                         : service == Service::moodle
                             ? Csv::Row{"Participant " + student.id, name, "", "-"}
                             : Csv::Row{inert_field(student.id)});
  }
  return {service, std::move(table)};
}

std::vector<std::size_t> Roster::rows_of(const Student& student) const {
  const auto rows_in = [](const Index& all, const std::string& key) {
    std::vector<std::size_t> rows;
    for (auto [each, end] = all.equal_range(key); each != end; ++each) rows.push_back(each->second);
    return rows;
  };
  if (student.service == service) {
    // A group's folder has the group's number, which may be some participant's too.
    const std::vector<std::size_t> members = rows_in(groups_, letters_of(student.name));
    return members.empty() ? rows_in(ids_, lower_case(student.id)) : members;
  }
  // Canvas's and Moodle's numbers mean nothing elsewhere.
  const bool has_login = student.service != Service::canvas && student.service != Service::moodle;
  const std::string email = lower_case(student.email);
  for (const std::vector<std::size_t>& rows :
       {rows_in(logins_, has_login ? lower_case(student.id) : ""), rows_in(logins_, email),
        rows_in(logins_, email.substr(0, email.find('@'))),
        rows_in(names_, letters_of(student.name))}) {
    if (rows.size() == 1) return rows;
  }
  return {};
}

std::optional<std::size_t> Roster::column(std::string_view heading) const {
  const Csv::Row& headings = table.rows.front();
  const auto found = std::ranges::find(headings, lower_case(heading), [](const std::string& each) {
    return lower_case(trim(each));
  });
  return found == headings.end() ? std::nullopt
                                 : std::optional<std::size_t>(found - headings.begin());
}

}  // namespace smemlab::grading
