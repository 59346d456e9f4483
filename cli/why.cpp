#include "replay/flow/why.h"

#include <nlohmann/json.hpp>
#include <ranges>

#include "cli/commands.h"
#include "cli/engines.h"
#include "cli/json_report.h"
#include "cli/terminal.h"
#include "course/catalogue.h"
#include "course/stage_run.h"
#include "model/stream.h"
#include "model/values.h"
#include "model/wrong_output.h"
#include "support/platform.h"
#include "support/text.h"

namespace smemlab::cli {
namespace {

using replay::Origin;
using SharedTrace = std::shared_ptr<const model::Trace>;

/// The run that is asked about, and the one that has its expected values.
struct Subject {
  SharedTrace trace;
  SharedTrace reference;
  std::vector<std::string> values;  ///< of a lesson's parameters, as `--set` takes them
};

Subject subject_of(const Options& options, const std::string& element, const Job& job) {
  const auto run = [&](const runs::Runs& source, const model::Request& request) {
    return std::make_shared<const model::Trace>(source.run(request, job).trace());
  };
  if (model::is_trace_file(options.targets.front())) {
    std::vector<model::Trace> runs = model::load(options.targets.front());
    const auto fixed = std::ranges::find(runs, "fixed", &model::Trace::label);
    const SharedTrace reference =
        fixed == runs.end() ? nullptr : std::make_shared<const model::Trace>(*fixed);
    return {std::make_shared<const model::Trace>(std::move(runs.front())), reference};
  }
  if (!options.names_lesson()) {
    if (!options.assignments.empty())
      throw Error("--set is for a lesson; a program takes -D and --");
    model::Request request = options.program_request();
    request.input_file = platform::redirected_input();
    request.detail.wanted_element = element;
    request.second_looks.buffers = true;
    return {run(live_runs(), request)};
  }
  const course::Catalogue catalogue = course::load_catalogue(options.packs);
  const course::Lesson& lesson = catalogue.at(options.targets.front());
  course::StageRun stage = options.opening_run(lesson);
  model::Request request = stage_request(lesson, stage);
  request.detail.wanted_element = element;
  request.second_looks.buffers = true;
  stage.stage = lesson.opening.right;
  const runs::Runs& source = lesson_runs(options);
  Subject subject{run(source, request), run(source, stage_request(lesson, stage))};
  for (const course::Parameter& each : lesson.parameters) {
    if (lesson.stage(lesson.opening.left).pinned.contains(each.name)) continue;
    const auto given = stage.values.find(each.name);
    subject.values.push_back(fmt::format(
        "{}={}", each.name, given == stage.values.end() ? each.initial : given->second));
  }
  return subject;
}

/// Why a name that starts as a buffer's or an array's does is none of its elements.
std::optional<std::string> misnamed(const model::Program& program, const model::Launch& launch,
                                    const std::string& element) {
  const auto starts_with = [&](const std::string& name) {
    return element == name || element.starts_with(name + "[") || element.starts_with(name + ".");
  };
  const auto describe = [&](const std::string& name, model::Id id, std::uint64_t bytes) {
    const model::Type& type = program.types[id];
    const std::uint32_t stride =
        type.element == model::no_id ? 0 : program.types[type.element].size;
    const bool has_own_size = type.kind == model::Type::Kind::array && type.count != 0;
    return fmt::format(
        "`{}` has the type `{}`{}", name, type.name,
        stride == 0 || has_own_size ? "" : ", with " + counted(bytes / stride, "element"));
  };
  for (const model::Buffer& buffer : launch.buffers) {
    if (!starts_with(buffer.name) || buffer.type == model::no_id) continue;
    std::string what = describe(buffer.name, buffer.type, buffer.size);
    if (buffer_named_by_row(program, launch, element) != &buffer) return what;
    if (buffer.row_length != 0)
      return fmt::format("{}, which the kernel indexes in rows of {}", what,
                         with_commas(buffer.row_length));
    return what +
           ", and the kernel's indices show no rows in it: give one subscript, the row times its "
           "length plus the column";
  }
  for (const model::Placement& placed : launch.placements) {
    const model::SharedArray& array = program.arrays[placed.array];
    if (starts_with(array.name) && array.type != model::no_id)
      return describe(array.name, array.type, placed.size);
  }
  return std::nullopt;
}

std::string no_such_element(const model::Trace& trace, const std::string& element) {
  if (trace.provenance.format == 1)
    return "this trace is from an older smemlab, and has no sources: run the program again";
  if (std::ranges::any_of(trace.launches, [&](const model::Launch& launch) {
        return find_element(trace.program, launch, element).has_value();
      })) {
    return fmt::format(
        "nothing that this trace has kept writes `{}`. Ask about the program itself, which follows "
        "every block",
        element);
  }
  if (trace.launches.empty())
    return fmt::format("`{}` was not found: the program ran no kernel. `smemlab check` tells why",
                       element);
  std::set<std::string> names;
  for (const model::Launch& launch : std::views::reverse(trace.launches)) {
    if (const auto cause = misnamed(trace.program, launch, element))
      return fmt::format("`{}` names no single value: {}", element, *cause);
    for (const model::Buffer& buffer : launch.buffers) names.insert(buffer.name);
    for (const model::Placement& placed : launch.placements)
      names.insert(trace.program.arrays[placed.array].name);
  }
  return fmt::format(
      "`{}` was not found. Name an element as its kernel does, such as 'out[3]'; the kernels have: "
      "{}",
      element, fmt::join(names, ", "));
}

/// Of an element of global memory that a kernel wrote, or of the one that a stored trace opens on.
std::optional<model::Formula> formula_for(const model::Trace& trace, const std::string& element,
                                          model::Terms terms, const Job& job) {
  if (const auto& stored = trace.inspection; stored && stored->chosen) {
    const auto named = find_element(trace.program, stored->launch, element);
    const model::BufferState& state = (*stored->buffers)[stored->chosen->buffer];
    if (named && named->address == state.address_of(stored->chosen->index)) return stored->formula;
  }
  const auto& fate = trace.element;
  if (fate && fate->writer == model::ElementFate::Writer::unknown) {
    const std::vector<std::uint32_t> launches = inspectable_launches(trace);
    for (const std::uint32_t launch : std::views::reverse(launches)) {
      if (find_element(trace.program, trace.saved_launches->launch(launch), element))
        return trace.saved_launches->formula(launch, fate->element, terms, job);
    }
  }
  if (!fate || fate->writer != model::ElementFate::Writer::thread ||
      fate->element.space != model::Space::global ||
      !std::ranges::binary_search(inspectable_launches(trace), fate->store.moment.launch))
    return std::nullopt;
  return trace.saved_launches->formula(fate->store.moment.launch, fate->element, terms, job);
}

/// A sentence on what `--expect` wants of the element; empty if it says nothing.
std::string expectation_for(const model::Trace& trace) {
  for (const auto& output :
       trace.element ? std::span(trace.fetched) : decltype(std::span(trace.fetched))()) {
    const std::uint64_t parts = output->values.layout.numbers.size();
    for (std::uint64_t index = 0; index < output->expected.size(); ++index) {
      if (output->address_of_element(index / parts) + output->values.number(index).offset !=
          trace.element->element.address)
        continue;
      if (output->is_wrong[index] == 0) return fmt::format("It agrees with {}.", output->reference);
      return fmt::format("It should be {}, by {}.",
                         model::told_apart(output->values[index], output->expected[index],
                                           output->values.is_float(index))
                             .second,
                         output->reference);
    }
  }
  return "";
}

Json origin_json(const Origin& origin) {
  Json value = Json::parse(origin.value, nullptr, false);
  Json object{{"element", origin.element},
              {"space", model::name(origin.space)},
              {"value", value.is_number() ? value : Json(origin.value)}};
  if (origin.read || origin.written)
    object["line"] = (origin.read ? origin.read : origin.written)->location.line;
  object["unwritten"] = origin.unwritten;
  if (const auto& written = origin.written) {
    object["written"] = {{"launch", written->moment.launch},
                         {"block", written->moment.block},
                         {"thread", written->thread},
                         {"line", written->location.line}};
  }
  if (!origin.harm.empty()) object["fault"] = origin.harm;
  if (origin.more) object["more"] = true;
  object["sources"] = Json::array();
  for (const Origin& source : origin.sources) object["sources"].push_back(origin_json(source));
  return object;
}

bool leads_to_harm(const Origin& origin) {
  return !origin.harm.empty() || std::ranges::any_of(origin.sources, leads_to_harm);
}

/// The first two levels, and below them only the way to the first fault.
void print_origin(const Origin& origin, unsigned depth) {
  constexpr std::size_t most_sources = 12;
  std::string text = fmt::format("{}{} = {}", std::string(2 * depth, ' '),
                                 printable(origin.element), printable(origin.value));
  if (origin.read) text += fmt::format(", read at line {}", origin.read->location.line);
  if (origin.written)
    text += fmt::format(", written by thread {} at line {}", origin.written->thread,
                        origin.written->location.line);
  if (origin.unwritten) text += ", never written";
  if (!origin.written && !origin.unwritten && origin.harm.empty())
    text += ", an input of this block";
  if (!origin.harm.empty() && !origin.unwritten) text += ": " + printable(origin.harm);
  fmt::print("{}\n", origin.harm.empty() ? text : styled(text, Style::red));
  const auto faulty = origin.harm.empty() ? std::ranges::find_if(origin.sources, leads_to_harm)
                                          : origin.sources.end();
  std::size_t printed = 0;
  for (auto source = origin.sources.begin(); source != origin.sources.end(); ++source) {
    if (source != faulty &&
        (printed >= most_sources ||
         (depth >= 2 && faulty == origin.sources.end() && origin.sources.size() > 1)))
      continue;
    print_origin(*source, depth + 1);
    ++printed;
  }
  if (printed < origin.sources.size() || origin.more) {
    const std::size_t rest = origin.sources.size() - printed;
    fmt::print("{}... {}\n", std::string(2 * (depth + 1), ' '),
               rest != 0                ? counted(rest, "more source")
               : origin.sources.empty() ? "its sources are not shown"
                                        : "more sources");
  }
}

}  // namespace

int why(const Options& asked) {
  Options options = asked;
  std::string element = options.targets.back();
  std::erase(element, ' ');
  options.targets.pop_back();

  Subject subject;
  std::optional<model::Formula> formula;
  {
    const TerminalJob terminal;
    subject = subject_of(options, element, terminal.job());
    formula = formula_for(*subject.trace, element,
                          options.all ? model::Terms::all : model::Terms::first, terminal.job());
  }
  auto answer = replay::why(subject.trace, element, subject.reference);
  if (!answer) throw Error(no_such_element(*subject.trace, element));
  if (formula && formula->writer && !answer->origin.written) {
    answer->sentence =
        fmt::format("{} is {}: {} of launch {} wrote it at line {}, under another name.", element,
                    answer->origin.value, formula->writer->who, formula->writer->launch + 1,
                    formula->writer->location.line);
  }
  // A struct stands for its first member.
  if (const std::string& whole = answer->origin.element;
      element.ends_with(']') && whole.find(']') != std::string::npos)
    element += whole.substr(whole.rfind(']') + 1);
  if (options.json) {
    Json object = origin_json(answer->origin);
    object.update({{"explanation", answer->sentence},
                   {"engine", subject.trace->provenance.engine},
                   {"final", answer->is_final},
                   {"notes", answer->notes}});
    if (formula) object["formula"] = {{"lines", formula->lines}, {"notes", formula->notes}};
    print_json(object);
    return status_success;
  }
  fmt::print("{}\n\n", styled(printable(answer->sentence), Style::bold));
  if (formula) fmt::print("{}", formula_text(element, *formula));
  if (const std::string expected = expectation_for(*subject.trace); !expected.empty())
    fmt::print("{}\n", printable(expected));
  if (formula) fmt::print("\n");
  std::string footer = subject.trace->provenance.label();
  if (const auto& written = answer->origin.written) {
    print_origin(answer->origin, 0);
    fmt::print("\n");
    footer = fmt::format("Launch {}, block {}: {}", with_commas(written->moment.launch + 1),
                         answer->block, footer);
  } else {
    footer = "Run: " + footer;
  }
  fmt::print("{}.\n", printable(footer));
  if (!subject.values.empty())
    fmt::print("The lesson ran with {}; --set changes them.\n",
               printable(fmt::to_string(fmt::join(subject.values, ", "))));
  for (const std::string& note : answer->notes) fmt::print("{}\n", printable(note));
  return status_success;
}

}  // namespace smemlab::cli
