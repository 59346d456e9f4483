#include "cli/json_report.h"

#include <fmt/base.h>

#include <array>
#include <nlohmann/json.hpp>

namespace smemlab::cli {
namespace {

constexpr int json_format = 1;

Json location_json(const model::Program& program, model::Location location) {
  return {{"file", program.files[location.file].path}, {"line", location.line}};
}

Json finding_json(const model::Program& program, const model::Finding& finding) {
  Json locations = Json::array();
  for (const model::Location each : finding.locations)
    locations.push_back(location_json(program, each));
  return {{"kind", name(finding.kind)},   {"severity", name(severity(finding.kind))},
          {"message", finding.message},   {"remedy", finding.remedy},
          {"count", finding.count},       {"locations", locations},
          {"space", name(finding.space)}, {"cause", name(finding.cause)}};
}

Json problem_json(const model::Program& program, const model::Problem& problem) {
  constexpr std::array kinds{"note", "program-failed", "not-done"};
  Json object{{"kind", kinds.at(static_cast<std::size_t>(problem.kind))},
              {"message", problem.message}};
  if (problem.location.known()) object["location"] = location_json(program, problem.location);
  return object;
}

Json outcome_json(const model::Outcome& outcome) {
  return {{"exit_code", outcome.exit_code},
          {"stdout", outcome.standard_output},
          {"stderr", outcome.standard_error}};
}

Json timing_json(const model::Timing& timing) {
  Json parameters = Json::object();
  for (const auto& [name, value] : timing.parameters) parameters[name] = value;
  return {{"kernel", timing.kernel},  {"launch", timing.launch},
          {"parameters", parameters}, {"median_us", timing.median_us},
          {"low_us", timing.low_us},  {"high_us", timing.high_us},
          {"busy", timing.busy}};
}

Json search_json(const model::ScheduleSearch& search, const std::string& command) {
  Json object{{"tried", search.tried},
              {"found", search.found.has_value()},
              {"launches", search.launches},
              {"partial", search.partial}};
  if (const auto& found = search.found) {
    object.update({{"schedule", model::name(found->schedule)},
                   {"seed", found->seed},
                   {"symptom", found->symptom}});
  }
  if (!command.empty()) object["command"] = command;
  if (!search.skipped.empty()) object["skipped"] = search.skipped;
  return object;
}

Json check_json(const model::Trace& trace) {
  const model::Provenance& source = trace.provenance;
  Json object{{"format", json_format},
              {"engine", source.engine},
              {"device", source.device},
              {"recorded", source.recorded},
              {"optimised", source.optimised}};
  if (source.engine != "gpu") object.update({{"schedule", source.schedule}, {"seed", source.seed}});
  object["verdict"] = trace.verdict();
  object["done"] = !trace.has(model::Problem::Kind::not_done);
  object["program"] = outcome_json(trace.outcome);
  if (trace.plain_outcome) object["plain_program"] = outcome_json(*trace.plain_outcome);
  object["coverage"] = {{"launches", trace.coverage.launches},
                        {"launches_repeated", trace.coverage.launches_repeated},
                        {"blocks", trace.coverage.blocks},
                        {"blocks_checked", trace.coverage.blocks_checked},
                        {"shared_accesses", trace.coverage.shared_accesses},
                        {"global_accesses", trace.coverage.global_accesses},
                        {"unchecked", trace.unchecked()}};
  object.update({{"findings", Json::array()},
                 {"problems", Json::array()},
                 {"compared", Json::array()},
                 {"references", Json::array()}});
  for (const auto& [expectation, elements, wrong] : trace.outputs.compared) {
    object["compared"].push_back({{"output", expectation.output},
                                  {"reference", expectation.reference},
                                  {"elements", elements},
                                  {"wrong", wrong}});
  }
  for (const model::Expectation& offer : trace.outputs.offered)
    object["references"].push_back({{"output", offer.output}, {"reference", offer.reference}});
  for (const auto& each : trace.findings)
    object["findings"].push_back(finding_json(trace.program, each));
  for (const auto& each : trace.problems)
    object["problems"].push_back(problem_json(trace.program, each));
  for (const auto& each : trace.timings) object["timings"].push_back(timing_json(each));
  return object;
}

}  // namespace

void print_json(const Json& fields) {
  Json object{{"format", json_format}};
  object.update(fields);
  std::puts(object.dump(2, ' ', false, Json::error_handler_t::replace).c_str());
}

void print_json_error(const std::string& cause) { print_json({{"error", cause}}); }

void print_json_check(const model::Trace& trace, const std::string& command) {
  Json object = check_json(trace);
  if (trace.schedule_search)
    object["schedule_search"] = search_json(*trace.schedule_search, command);
  print_json(object);
}

void print_json_compare(const std::string& lesson, const model::Trace& buggy,
                        const model::Trace& fixed) {
  print_json({{"lesson", lesson}, {"buggy", check_json(buggy)}, {"fixed", check_json(fixed)}});
}

void print_json_versions(const model::Trace& first, const model::Trace& second,
                         const std::string& difference) {
  print_json({{"versions", Json::array({first.label, second.label})},
              {"buggy", check_json(first)},
              {"fixed", check_json(second)},
              {"difference", difference}});
}

void print_json_list(const course::Catalogue& catalogue) {
  Json lessons = Json::array();
  for (const course::Lesson& lesson : catalogue.lessons) {
    lessons.push_back({{"id", lesson.id},
                       {"title", lesson.title},
                       {"steps", lesson.steps.size()},
                       {"summary", lesson.summary}});
  }
  print_json({{"lessons", lessons}});
}

}  // namespace smemlab::cli
