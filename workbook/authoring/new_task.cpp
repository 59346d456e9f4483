#include "authoring/new_task.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>
#include <set>

#include "authoring/lab.h"
#include "authoring/new_pack.h"
#include "course/catalogue.h"
#include "grading/judge.h"
#include "grading/reasons.h"
#include "grading/work.h"
#include "source/functions.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/text.h"

namespace smemlab::authoring {
namespace fs = std::filesystem;
namespace {

using course::Values;

/// A test of this much work takes a few tenths of a second, and runs several times for an answer.
constexpr std::uint64_t comfortable_ops = 1'500'000;

/// JSON spells texts, and lists of them, as TOML does.
std::string toml_text(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string toml_tests(std::span<const Values> tests) {
  std::vector<std::string> tables;
  for (const Values& test : tests)
    tables.push_back(fmt::format("{{ {} }}", replace_all(grading::name_of_test(test), "=", " = ")));
  return fmt::format("[{}]", fmt::join(tables, ", "));
}

/// A task as far as it has been worked out.
struct Task {
  std::string id;
  std::string title;
  Lab lab;

  std::vector<std::string> arguments;
  std::vector<Values> tests{{}};
  std::vector<std::string> expected;
  bool shares = false;
  bool is_seeded = false;
  bool has_dull_inputs = false;
  std::string launches;  ///< a sentence

  [[nodiscard]] std::string lesson_text() const {
    std::string keys;
    if (!tests[0].empty()) {
      const std::size_t visible = std::min<std::size_t>(tests.size(), 2);
      const auto names = std::views::keys(tests[0]);
      keys += fmt::format("macros = {}\ntests = {}\n",
                          toml_text(std::vector(names.begin(), names.end())),
                          toml_tests(std::span(tests).first(visible)));
      if (tests.size() > visible)
        keys += fmt::format("hidden_tests = {}\n", toml_tests(std::span(tests).subspan(visible)));
    }
    if (!arguments.empty()) keys += fmt::format("arguments = {}\n", toml_text(arguments));
    if (!expected.empty()) keys += fmt::format("expect = {}\n", toml_text(expected));
    keys += fmt::format(
        "seeded = {}\nneeds_shared = {}\nbudget = {{ global_loads = 150, thread_accesses = 300{} "
        "}}\n",
        is_seeded, shares, shares ? ", wavefronts = 400" : "");
    const source::Tokens tokens(lab.starter);
    std::vector<std::string> kernels;
    for (const source::Function& each : source::void_functions(tokens)) {
      if (each.is_kernel) kernels.push_back(each.name);
    }
    return fmt::format(
        "+++\nformat = 1\ntitle = {}\n\n[exercise]\n{}+++\n\n# Exercise\n\nWrite `{}`{}. {}\n",
        toml_text(title), keys, fmt::join(kernels, "` and `"), shares ? ", with shared memory" : "",
        launches);
  }

  [[nodiscard]] FolderContents files() const {
    const fs::path own = fs::path("lessons") / id;
    return {{own / "lesson.md", lesson_text()},
            {own / "main.cu", lab.host},
            {fs::path("kernels") / id / "exercise.cu", lab.starter},
            {fs::path("kernels") / id / "solution.cu", lab.solution}};
  }

  [[nodiscard]] course::Lesson write_into(const fs::path& root) const {
    write_new_files(root, files());
    const course::Catalogue pack = course::load_pack(root);
    const auto mistake = std::ranges::find(pack.mistakes, id, &course::Mistake::lesson);
    if (mistake != pack.mistakes.end()) throw Error(mistake->text());
    return pack.at(id);
  }
};

Task read_task(const fs::path& file) {
  Task task{.id = course::id_of_title(file.stem().string()), .title = file.stem()};
  std::erase_if(task.id, [](unsigned char byte) { return byte >= 0x80; });
  task.id.erase(0, task.id.find_first_not_of('-'));
  if (task.id.empty()) task.id = "task";
  std::ignore = read_file(file, 4 * grading::max_answer_bytes);  // Throws for a larger file.
  FolderContents files = course::Lesson{.root = file.parent_path()}.sources(file.filename());
  task.lab = take_apart(source::without_web_spaces(as_one_file(file.filename(), files)));
  if (const auto seeded = with_seed(task.lab.host)) {
    task.lab.host = *seeded;
    task.is_seeded = true;
  }
  return task;
}

std::string describe_launches(const model::Trace& trace) {
  const auto shape = [](model::Dim3 size) {
    return size.z > 1   ? fmt::format("{} × {} × {}", size.x, size.y, size.z)
           : size.y > 1 ? fmt::format("{} × {}", size.x, size.y)
                        : fmt::to_string(size.x);
  };
  std::set<model::Id> told;
  std::vector<std::string> parts;
  for (const model::Launch& launch : trace.launches) {
    if (!told.insert(launch.kernel).second) continue;
    parts.push_back(fmt::format(
        "`{}` runs in a grid of {}, with blocks of {} threads{}",
        trace.program.kernels[launch.kernel].name, shape(launch.grid), shape(launch.block),
        launch.dynamic_bytes == 0 ? ""
                                  : fmt::format(" and {} of dynamic shared memory",
                                                counted(launch.dynamic_bytes, "byte"))));
  }
  return fmt::format("In the first test, {}.", fmt::join(parts, "; "));
}

/// Whether the first launch finds at most two values in global memory.
bool has_dull_inputs(const model::Trace& trace) {
  std::set<std::vector<std::uint8_t>> values;
  for (const model::Block& block : trace.blocks) {
    for (const model::Event& event : block.activity.events) {
      if (block.launch != 0 || !event.is_global_access() || !event.has_values ||
          event.kind != model::EventKind::load)
        continue;
      const std::uint8_t* first = &block.activity.values[event.first_value];
      for (unsigned rank = 0; rank < event.lane_count() && values.size() <= 2;
           ++rank, first += event.width)
        values.emplace(first, first + event.width);
    }
  }
  return !values.empty() && values.size() <= 2;
}

/// Works out a task's tests and references, by trying its solution.
class TaskMaker {
 public:
  TaskMaker(const runs::Runs& runs, Task task, const Job& job)
      : runs_(runs), task_(std::move(task)), job_(job) {}

  Task make() {
    const model::Trace first = choose_first_test();
    if (const std::string fault = fault_in(first); !fault.empty()) throw Error(fault);
    grading::Sharing sharing;
    sharing.add(first);
    task_.shares = sharing.happens;
    task_.launches = describe_launches(first);
    task_.has_dull_inputs = has_dull_inputs(first);
    choose_references(first.outputs.offered);
    if (grading::has_right_output(run(task_, course::answer_stage).so_far())) {
      if (!first.outputs.offered.empty() && task_.expected.empty())
        throw Error(fmt::format(
            "its output differs from its reference, as `smemlab check` shows with `--expect {}`",
            first.outputs.offered[0].text()));
      throw Error(
          "it can't tell a wrong answer: an empty kernel passes. Keep the right output in a "
          "variable of the host's, or have `main` return 1 when the output is wrong");
    }
    add_smaller_tests();
    return task_;
  }

 private:
  [[nodiscard]] runs::Result run(const Task& task, std::string_view stage = "solution",
                                 std::uint64_t most_ops = grading::most_ops_of_an_edit) const {
    const TemporaryFolder folder;
    const model::Settings settings{.engine = model::Engine::sim,
                                   .timeout = std::chrono::seconds(5),
                                   .jobs = 1,
                                   .most_ops = most_ops};
    return runs_.run(grading::answer_request(task.write_into(folder.path()),
                                             {.stage = std::string(stage), .settings = settings}),
                     {.stop = job_.stop});
  }

  static std::string fault_in(const model::Trace& trace) {
    if (const model::Finding* error = grading::first_error(trace))
      return fmt::format("it has an error, which `smemlab check` shows: {}", error->message);
    return grading::failing_outcome(trace);
  }

  [[nodiscard]] bool is_right(const Task& task) const {
    try {
      const runs::Result result = run(task);
      return result.done() && fault_in(result.trace()).empty();
    } catch (const model::CompileError&) {
      return false;
    }
  }

  /// The program's own sizes, halved until the test is quick.
  model::Trace choose_first_test() {
    job_.report({"running the program", 0});
    const Task as_written = task_;
    Resizable resizable = with_sizes_as_macros(task_.lab.host);
    task_.lab.host = std::move(resizable.host);
    for (Values sizes = resizable.sizes; !sizes.empty();) {
      task_.tests = {sizes};
      const runs::Result result = run(task_, "solution", comfortable_ops);
      if (!result.past_limit() && fault_in(result.trace()).empty()) return result.trace();
      const std::int64_t largest = std::ranges::max(std::views::values(sizes));
      if (!result.past_limit() || largest < 32) break;
      for (std::int64_t& size : std::views::values(sizes))
        size /= size < 32 ? 1 : size < 512 ? 2 : size < 65536 ? 4 : 16;
    }
    task_ = as_written;
    const runs::Result result = run(task_);
    if (result.past_limit())
      throw Error(
          "it is too large for a test, which runs many times on the simulator: make its sizes "
          "smaller");
    return result.trace();
  }

  /// For each output, the likeliest variable that the solution's equals.
  void choose_references(std::span<const model::Expectation> offered) {
    std::vector<std::string> outputs;
    for (const model::Expectation& offer : offered) {
      if (std::ranges::count(outputs, offer.output) != 0) continue;
      job_.report({"looking for the reference", 0});
      Task with = task_;
      with.expected.push_back(offer.text());
      if (!is_right(with)) continue;
      task_ = with;
      outputs.push_back(offer.output);
    }
  }

  /// Ragged sizes where the solution is right for them, and else round ones. None is larger than
  /// the first, which an answer may rely on.
  void add_smaller_tests() {
    constexpr std::size_t most_tests = 4;
    const std::array<std::function<std::int64_t(std::int64_t, std::int64_t)>, 5> rules{
        [](auto size, auto place) { return ((size * 3 / 4) - (2 * place) - 1) | 1; },
        [](auto size, auto place) { return (size / 2) + place + 1; },
        [](auto /*size*/, auto place) { return 3 + place; },
        [](auto size, auto /*place*/) { return size / 2; },
        [](auto size, auto /*place*/) { return size / 4; }};
    if (task_.tests[0].empty()) return;
    std::array<std::optional<Values>, rules.size()> passing;
    in_parallel(rules.size(), 0, "trying other sizes", job_,
                [&](std::size_t index, const Job& /*quiet*/) {
                  Task with = task_;
                  std::int64_t place = 0;
                  for (std::int64_t& size : std::views::values(with.tests[0]))
                    size = rules.at(index)(size, place++);
                  if (is_right(with)) passing.at(index) = with.tests[0];
                });
    for (const std::optional<Values>& test : passing) {
      if (test && task_.tests.size() < most_tests && std::ranges::count(task_.tests, *test) == 0)
        task_.tests.push_back(*test);
    }
  }

  const runs::Runs& runs_;
  Task task_;
  const Job& job_;
};

}  // namespace

NewTask write_new_task(const runs::Runs& runs, const fs::path& lab,
                       const std::vector<std::string>& arguments, const fs::path& root,
                       const Job& job) {
  Task task;
  try {
    task = read_task(lab);
    task.arguments = arguments;
    insist_on_new_files(root, task.files());
    runs.prepare({.sources = {.files = {lab}}}, job);  // so that an error has the lab's own lines
    task = TaskMaker(runs, task, job).make();
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    throw Error(fmt::format("cannot make a task of {}: {}", lab.string(), error.what()));
  }
  return {task.write_into(root), task.has_dull_inputs};
}

}  // namespace smemlab::authoring
