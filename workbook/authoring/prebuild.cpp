#include "authoring/prebuild.h"

#include <set>

#include "course/recorded_stages.h"
#include "support/parallel.h"

namespace smemlab::authoring {

void build_all(const runs::Runs& runs, const std::vector<model::Request>& requests, unsigned jobs,
               const Job& job) {
  std::set<std::filesystem::path> hosts;
  std::vector<const model::Request*> first;
  std::vector<const model::Request*> rest;
  for (const model::Request& request : requests) {
    (hosts.insert(request.sources.files.front()).second ? first : rest).push_back(&request);
  }
  for (const auto* round : {&first, &rest}) {
    const char* activity = round == &first ? "building host programs" : "building kernels";
    in_parallel(round->size(), jobs, activity, job, [&](std::size_t i, const Job& quiet) {
      try {
        runs.prepare(*(*round)[i], quiet);
      } catch (const model::CompileError&) {
        return;
      }
    });
  }
}

void build_lessons(const runs::Runs& runs, const std::vector<course::Lesson>& lessons,
                   unsigned jobs, const Job& job) {
  std::vector<model::Request> requests;
  for (const course::Lesson& lesson : lessons) {
    for (const course::StageRun& run : recorded_stages(lesson))
      requests.push_back(stage_request(lesson, run));
  }
  build_all(runs, requests, jobs, job);
}

}  // namespace smemlab::authoring
