#include "presentation/heading.h"

#include <fmt/format.h>

#include "grading/reasons.h"
#include "presentation/report.h"
#include "scene/views.h"
#include "scene/wording.h"
#include "support/text.h"

namespace smemlab::presentation {
namespace {

Outcome right_by_luck() {
  return {"Right by luck", Tone::doubtful,
          "The output is right this time, but the code has an error."};
}

Outcome outcome_of_comparison(const model::Trace& trace) {
  std::uint64_t wrong = 0;
  for (const model::ComparedOutput& each : trace.outputs.compared) wrong += each.wrong;
  if (wrong != 0 && trace.outputs.is_against_version)
    return {with_commas(wrong) + " differ", Tone::doubtful,
            "So many elements differ from those of the other version."};
  if (wrong != 0)
    return {with_commas(wrong) + " wrong", Tone::bad,
            "So many elements differ from the expected ones."};
  if (trace.has(model::Severity::error)) return right_by_luck();
  return {"All right", Tone::good, right_outputs(trace)};
}

Outcome outcome_of_program(const model::Trace& trace) {
  if (trace.has(model::FindingKind::wrong_output) ||
      (!trace.outputs.compared.empty() && trace.passed()))
    return outcome_of_comparison(trace);
  std::string text = trace.ending();
  if (const model::Finding* error = grading::first_error(trace))
    text = fmt::format("{} \u00b7 {}", name(error->kind), text);
  if (!trace.last_line().empty()) text += fmt::format(" \u00b7 \"{}\"", trace.last_line());
  const bool faulty = !trace.passed() || trace.has(model::Severity::error);
  return {text, faulty ? Tone::bad : Tone::neutral,
          "How the program ended, and the last line that it printed. smemlab does not know its "
          "right output."};
}

}  // namespace

Outcome outcome_of(const model::Trace& trace) {
  if (trace.lesson.empty()) return outcome_of_program(trace);
  if (trace.has(model::Problem::Kind::not_done))
    return {"Not finished", Tone::bad, "The run was stopped before its end."};
  if (!trace.passed()) {
    const auto wrong = course::wrong_count(trace.outcome);
    return {wrong > 0U ? with_commas(*wrong) + " wrong" : "Failed", Tone::bad,
            fmt::format("The program ended with status {}.", trace.outcome.exit_code)};
  }
  if (trace.has(model::Severity::error)) return right_by_luck();
  if (trace.label == course::answer_stage) {
    return {"This output is right", Tone::neutral,
            "This is one run. An answer must pass every test, under every schedule, within its "
            "budget."};
  }
  return {"All right", Tone::good, "The output is right, and no error was found."};
}

Outcome compile_failure() { return {"Does not compile", Tone::bad}; }

Outcome outcome_of(const grading::Verdict& verdict) {
  return verdict.passed ? Outcome{"Passed.", Tone::good, verdict.reason}
                        : Outcome{"Not yet.", Tone::bad, verdict.reason};
}

std::string engine_of(const model::Trace& trace) {
  const model::Provenance& source = trace.provenance;
  std::string text;
  if (source.engine == "gpu") {
    text = fmt::format("{} on {}", source.recorded ? "Recorded" : "Live",
                       replace_all(source.device, "NVIDIA ", ""));
  } else {
    text = fmt::format("Simulator{}, {}", source.recorded ? " (recorded)" : "", source.schedule);
    if (source.schedule == name(model::Schedule::random))
      text += fmt::format(", seed {}", source.seed);
  }
  return source.optimised ? text + ", optimised" : text;
}

std::string origin_of(const replay::Side& side, std::string_view view) {
  const model::Trace& trace = side.trace();
  const bool is_of_one_among_several = side.block() != nullptr && trace.coverage.blocks > 1 &&
                                       !scene::view_named(view).traits.of_whole_run;
  return is_of_one_among_several
             ? fmt::format("{}, {}", engine_of(trace), scene::block_text(trace, side.moment()))
             : engine_of(trace);
}

std::string stage_title(const Slide& slide, const std::string& stage, bool edited) {
  const course::Stage& own = slide.lesson->stage(stage);
  if (stage != course::answer_stage) return edited ? own.title + " (edited)" : own.title;
  course::Values test = slide.judged_run ? slide.judged_run->overrides : own.pinned;
  test.erase("seed");
  return test.empty() ? "Your kernel" : "Your kernel, " + grading::name_of_test(test);
}

}  // namespace smemlab::presentation
