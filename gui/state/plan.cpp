#include "gui/state/plan.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.h"
#include "workbook/plain_commands.h"
#include "workbook/timing.h"

namespace smemlab::gui {
namespace {

/// Leaves out what the engine ignores, so that changing it runs nothing again.
std::string options_key(const RunOptions& options) {
  const runner::Settings& settings = options.settings;
  if (settings.engine == runner::Engine::gpu) {
    return fmt::format("gpu {} {}", options.optimised, options.watched_thread);
  }
  return fmt::format("sim {} {} {}", options.optimised, name(settings.schedule), settings.seed);
}

workbook::Edits edits_of(const std::vector<SharedDocument>& documents) {
  workbook::Edits edits;
  for (const SharedDocument& document : documents) {
    if (document->edited()) edits[document->name()] = document->text();
  }
  return edits;
}

Recipe program_recipe(runner::Request request, const std::vector<SharedDocument>& documents,
                      const RunOptions& options) {
  request.sources.edits = edits_of(documents);
  request.settings = options.settings;
  request.mode = options.optimised ? runner::Mode::traced_optimised : runner::Mode::traced;
  request.recording.watched_thread = options.watched_thread;
  std::vector<std::string> parts{options_key(options)};
  for (const SharedDocument& document : documents) parts.push_back(document->text());
  return {.key = fingerprint(parts),
          .request = request,
          .trace = [request](const Job& job) { return runner::run(request, job); },
          .time =
              [request](const Job& job) mutable {
                request.mode = runner::Mode::timed;
                return runner::run(request, job).timings;
              }};
}

}  // namespace

bool Plan::edited() const { return std::ranges::any_of(documents, &Document::edited); }

SharedDocument Plan::document(const std::string& file) const {
  const auto found = std::ranges::find(documents, file, &Document::name);
  return found == documents.end() ? nullptr : *found;
}

Plan stage_plan(const std::shared_ptr<const workbook::Lesson>& lesson,
                const workbook::StageRun& run, const SharedDocument& kernel,
                const SharedDocument& host) {
  const workbook::Stage& stage = lesson->stage(run.stage);
  Plan plan{.name = stage.id,
            .title = stage.title,
            .documents = {kernel, host},
            .expected_error = stage.compile_error,
            .plain_commands = plain_commands(*lesson, run)};
  plan.recipe = [lesson, run, documents = plan.documents](const RunOptions& options) {
    workbook::StageRun now = run;
    now.settings = options.settings;
    now.edits = edits_of(documents);
    now.optimised = options.optimised;
    now.watched_thread = options.watched_thread;
    return Recipe{.key = now.stage + stage_fingerprint(*lesson, now) + options_key(options),
                  .request = stage_request(*lesson, now),
                  .trace = [lesson, now](const Job& job) { return run_stage(*lesson, now, job); },
                  .time = [lesson, now](const Job& job) { return time_stage(*lesson, now, job); }};
  };
  return plan;
}

Plan program_plan(const runner::Request& request, const workbook::EditStore& drafts) {
  Plan plan{.name = request.sources.files.at(0).filename().string()};
  for (const auto& file : request.sources.files) {
    plan.documents.push_back(
        std::make_shared<Document>(Document::Kind::own_file, file.string(), file, drafts));
  }
  plan.recipe = [request, documents = plan.documents](const RunOptions& options) {
    return program_recipe(request, documents, options);
  };
  return plan;
}

Plan trace_plan(const SharedTrace& trace, const std::string& file_name) {
  Plan plan{.name = trace->label.empty() ? file_name : trace->label, .recorded = trace};
  const trace::Program& program = trace->program;
  for (const trace::SourceFile& file : program.files) {
    plan.documents.push_back(std::make_shared<Document>(file.path, file.text));
  }
  if (!program.kernels.empty() && program.kernels[0].declared.known()) {
    std::swap(plan.documents[0], plan.documents[program.kernels[0].declared.file]);
  }
  return plan;
}

}  // namespace smemlab::gui
