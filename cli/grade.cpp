#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/json_report.h"
#include "cli/terminal.h"
#include "support/files.h"
#include "support/text.h"
#include "workbook/judge.h"

namespace smemlab::cli {
namespace {
namespace fs = std::filesystem;

using Verdicts = std::vector<workbook::Verdict>;

std::string one_line(std::string_view text) {
  std::string line = printable(text);
  std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\t'; }, ' ');
  return line;
}

/// A quoted field. An apostrophe keeps a spreadsheet from taking it for a formula.
std::string csv_field(std::string_view text) {
  const std::string line = one_line(text);
  const bool formula = trim(line).find_first_of("=+-@") == 0;
  return fmt::format(R"("{}{}")", formula ? "'" : "", replace_all(line, R"(")", R"("")"));
}

std::string csv(const std::vector<fs::path>& files, const Verdicts& verdicts) {
  std::string text = "file,passed,reason\r\n";
  for (std::size_t i = 0; i < files.size(); ++i) {
    text += fmt::format("{},{},{}\r\n", csv_field(files[i].string()), verdicts[i].passed,
                        csv_field(verdicts[i].reason));
  }
  return text;
}

void print_results(const std::vector<fs::path>& files, const Verdicts& verdicts) {
  Json results = Json::array();
  for (std::size_t i = 0; i < files.size(); ++i) {
    results.push_back({{"file", files[i].string()},
                       {"passed", verdicts[i].passed},
                       {"reason", verdicts[i].reason}});
  }
  print_json({{"results", results}});
}

void print_table(const std::vector<fs::path>& files, const Verdicts& verdicts) {
  constexpr std::size_t widest = 40;
  std::size_t width = 0;
  for (const fs::path& file : files) width = std::clamp(file.string().size(), width, widest);
  for (std::size_t i = 0; i < files.size(); ++i) {
    fmt::print("{}  {:<{}}  {}\n", pass_or_fail(verdicts[i].passed), one_line(files[i].string()),
               width, one_line(verdicts[i].reason));
  }
  fmt::print("\n{} of {} passed, on the simulator\n",
             std::ranges::count_if(verdicts, &workbook::Verdict::passed), files.size());
}

}  // namespace

int grade(const Options& options) {
  const workbook::Catalogue catalogue = workbook::load_catalogue(options.packs);
  const workbook::Lesson& lesson = catalogue.at(options.targets.front());
  const std::vector<fs::path> files(options.targets.begin() + 1, options.targets.end());
  if (files.empty()) throw Error("name the kernel files to grade after the lesson");
  const Verdicts verdicts = workbook::grade(lesson, files, options.settings, TerminalJob().job());
  if (!options.json) print_table(files, verdicts);
  if (!options.csv.empty()) write_file(options.csv, csv(files, verdicts));
  if (options.json) print_results(files, verdicts);
  return std::ranges::all_of(verdicts, &workbook::Verdict::passed) ? status_success : status_failed;
}

}  // namespace smemlab::cli
