#include "workbook/prebuild.h"

#include <set>

#include "support/parallel.h"
#include "workbook/recording.h"

namespace smemlab::workbook {

void build_all(const std::vector<runner::Request>& requests, Builder build, unsigned jobs,
               const Job& job) {
  std::set<std::filesystem::path> hosts;
  std::vector<const runner::Request*> first;
  std::vector<const runner::Request*> rest;
  for (const runner::Request& request : requests) {
    (hosts.insert(request.sources.files.front()).second ? first : rest).push_back(&request);
  }
  for (const auto* round : {&first, &rest}) {
    const char* activity = round == &first ? "building host programs" : "building kernels";
    in_parallel(round->size(), jobs, activity, job, [&](std::size_t i, const Job& quiet) {
      try {
        build(*(*round)[i], quiet);
      } catch (const toolchain::CompileError&) {
        return;
      }
    });
  }
}

void build_lessons(const std::vector<Lesson>& lessons, Builder build, unsigned jobs,
                   const Job& job) {
  std::vector<runner::Request> requests;
  for (const Lesson& lesson : lessons) {
    for (const StageRun& run : recorded_runs(lesson))
      requests.push_back(stage_request(lesson, run));
  }
  build_all(requests, build, jobs, job);
}

}  // namespace smemlab::workbook
