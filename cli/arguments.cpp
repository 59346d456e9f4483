#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>

#include "cli/command_builder.h"
#include "cli/commands.h"
#include "cli/engines.h"
#include "cli/nvcc_flags.h"
#include "model/stream.h"
#include "scene/views.h"
#include "support/platform.h"
#include "support/text.h"

namespace smemlab::cli {
namespace {

constexpr int any_number = 1 << 20;

void declare_teaching_commands(CommandBuilder& root, Options& options) {
  root.add("exercise", "Write a lesson's exercise, or your answer to it, to a file", exercise)
      .targets("LESSON", "See `smemlab list`", 1, 1)
      .output("The kernel file to write", false)
      .option("--folder", options.folder, "DIR",
              "Write a folder to hand out, which builds with plain nvcc")
      .option("--autograder", options.autograder, "DIR", "Write an autograder for Gradescope")
      .option("--student-pack", options.student_pack, "DIR",
              "Write a pack that judges alike, without the solution and the hidden tests")
      .flag("--original", options.original, "The exercise as it is handed out, not your answer")
      .packs();
  root.add("grade", "Judge answers to a lesson's exercise", grade)
      .targets("LESSON_AND_FILES", "The lesson, then kernel files, or a folder or a zip of them", 1,
               any_number)
      .option("--csv", options.csv, "OUT", "Also write the table for a spreadsheet")
      .option("--gradescope", options.gradescope, "OUT", "Also write one student's results.json")
      .option("--gradebook", options.gradebook, "SERVICE OUT",
              "Also write what canvas, moodle or blackboard imports")
      .option("--roster", options.roster, "FILE", "The service's own export, to fill in")
      .option("--column", options.column, "NAME", "Its assignment; by default the lesson's title")
      .option("--feedback", options.feedback, "DIR", "Also write a page for each student")
      .option("--seed", options.settings.seed, "N", "The secret from which seeded inputs are made")
      .packs()
      .only_engine("sim")
      .limits(std::chrono::seconds(10))
      .json();
  root.add("serve", "Let a class edit and check the lessons in their browsers", serve)
      .option("--host", options.host, "ADDRESS",
              "Listen here (default 127.0.0.1); 0.0.0.0 for the whole network")
      .option("--port", options.port, "N", "Default 8750; 0 for any free one")
      .option("--public-url", options.public_url, "URL",
              "The address of a proxy in front; turns the token on")
      .option("--queue", options.queue, "N", "How many runs may wait for their turn (default 128)")
      .flag("--solutions", options.solutions, "Put the exercises' solutions on the pages")
      .packs()
      .only_engine("sim")
      .limits(std::chrono::seconds(10));
  root.add("new", "Start a lesson pack", new_pack)
      .targets("DIR", "The pack's folder", 1, 1)
      .option("--task", options.task, "LAB.cu",
              "Make an exercise of this working program; words after -- go to it");
  root.add("verify", "Prove the lessons of a pack", verify)
      .targets("DIR", "The pack; by default the built-in lessons", 0, 1)
      .option("--lesson", options.lessons, "ID", "Only this lesson")
      .packs()
      .only_engine("sim")
      .limits()
      .json();
  root.add("record", "Record lessons on a GPU, for those who have none", record)
      .targets("LESSON", "By default all of the packs', or else all built-in ones", 0, any_number)
      .output("The folder to write to; by default the pack's assets/recordings", false)
      .packs()
      .only_engine("gpu")
      .schedules_only()
      .device()
      .limits();
  root.add("prebuild", "Compile the built-in lessons into the installation", prebuild)
      .hidden()
      .limits();
}

void declare_commands(CLI::App& app, Options& options) {
  CommandBuilder root(app, options);
  root.targets("LESSON|FILE", "Open this in the window: a lesson, a program or a trace", 0,
               any_number)
      .option("--playlist", options.playlist, "FILE",
              "Present a lecture: lessons and steps, in order. `lecture` is built in")
      .beside()
      .shown();
  root.add("list", "List the lessons", list).packs().json();
  root.add("compare",
           "Run a lesson's buggy and fixed kernels, or two versions of a program, side by side",
           compare)
      .targets("LESSON|FILES", "A lesson, or A.cu B.cu, whose second has the expected outputs", 1,
               2)
      .program()
      .recording()
      .set()
      .flag("--time", options.time, "Also time the plain optimised builds, on a GPU")
      .trace()
      .packs()
      .engine()
      .json();
  root.add("check", "Check a CUDA program's use of shared and global memory", check)
      .targets("FILE", "The program's source files, or one .smemtrace", 1, any_number)
      .program()
      .trace()
      .packs()
      .engine()
      .json()
      .flag("--strict", options.strict, "Exit with 1 after a warning too")
      .flag("--no-search", options.no_search, "Don't search for a schedule that makes a race fail")
      .flag("--all", options.all, "Also show the advice that would save little time");
  root.add("profile", "Say what limits each launch's speed, how long it takes and what to do next",
           profile)
      .targets("FILE", "The program's source files", 1, any_number)
      .program()
      .flag("--all", options.all, "Give every step, also those that would save little time")
      .engine()
      .json();
  root.add("why", "Say where an element's value came from, back to the inputs", why)
      .targets("TARGET_AND_ELEMENT",
               "A lesson, a program's files or a .smemtrace; then an element, such as 'out[3]'", 2,
               any_number)
      .flag("--all", options.all, "Give every term of a formula that can't be folded")
      .shown()
      .json();

  root.add("export", "Write a picture, a web page or the whole course; needs no display",
           export_file)
      .targets("LESSON|FILE", "A lesson, a program's source files, or a .smemtrace", 0, any_number)
      .output("A .png, .svg or .html file; with --all, a folder")
      .flag("--all", options.all, "Write a static site of every lesson, or of those that are named")
      .flag("--solutions", options.solutions, "Put the exercises' solutions on the pages")
      .option("--step", options.step, "N", "Draw this step of the lesson, from 1, as a slide")
      .flag("--reveal", options.reveal, "Draw the slide with its answer and its hidden side")
      .option("--view", options.view, "NAME", fmt::to_string(fmt::join(scene::view_names(), ", ")))
      .option("--size", options.size, "WxH", "In pixels (default 1280x720)")
      .option("--theme", options.theme, "NAME", "light, dark or high-contrast")
      .beside()
      .shown();
  declare_teaching_commands(root, options);
  root.add("doctor", "Say what is installed, what is missing and what to do", doctor).json();
}

int capability_named(const std::string& architecture) {
  std::string_view number = architecture;
  for (const std::string_view prefix : {"sm_", "compute_"}) {
    if (number.starts_with(prefix)) number.remove_prefix(prefix.size());
  }
  const bool has_prefix = number.size() < architecture.size();
  if (number.ends_with('a') || number.ends_with('f')) number.remove_suffix(1);
  const int capability = parse_integer<std::uint8_t>(number).value_or(0);
  if (has_prefix && capability != 0) return capability;
  throw Error(
      fmt::format("-arch takes `native` or a name such as `sm_80`, not `{}`", architecture));
}

/// A schedule is the simulator's, so naming one chooses it.
void settle_engine(Options& options) {
  model::Engine& engine = options.settings.engine;
  if (options.recording && (options.schedule_given || engine != model::Engine::automatic)) {
    throw Error("--recording runs nothing, so it takes no --engine or --schedule");
  }
  if (!options.schedule_given) return;
  if (engine == model::Engine::gpu) throw Error("--schedule needs --engine sim: a GPU has its own");
  if (engine == model::Engine::automatic) engine = model::Engine::sim;
}

}  // namespace

bool Options::names_lesson() const {
  const std::filesystem::path first = targets.front();
  return !first.has_extension() && !first.has_parent_path();
}

course::StageRun Options::opening_run(const course::Lesson& lesson) const {
  course::StageRun run{lesson.opening.left, course::parse_assignments(lesson, assignments),
                       settings};
  if (!schedule_given) run.settings.schedule = lesson.opening.schedule;
  if (!seed_given) run.settings.seed = lesson.opening.seed;
  return run;
}

int Options::compute_capability() const {
  int wanted = architectures.empty() ? 0 : INT_MAX;
  for (const std::string& name : architectures) {
    wanted =
        std::min(wanted, name == "native" ? live_runs().machine(settings.device).compute_capability
                                          : capability_named(name));
  }
  // What was written for an older GPU runs on a newer one.
  return std::max(wanted, model::default_architecture);
}

model::Request Options::program_request() const {
  model::Sources whole = sources;
  whole.files.assign(targets.begin(), targets.end());
  whole.architecture = compute_capability();
  return {.sources = std::move(whole),
          .arguments = program_arguments,
          .settings = settings,
          .mode = optimised ? model::Mode::traced_optimised : model::Mode::traced,
          .expectations = expectations};
}

std::vector<std::filesystem::path> Options::inputs() const {
  std::vector<std::filesystem::path> files(targets.begin(), targets.end());
  if (!beside.empty()) files.push_back(beside);
  files.insert(files.end(), program_arguments.begin(), program_arguments.end());
  for (const model::Expectation& each : expectations.list) files.emplace_back(each.reference);
  if (auto input = platform::redirected_input(); !input.empty()) files.push_back(std::move(input));
  return files;
}

std::pair<int, int> Options::picture_size() const {
  constexpr std::pair least(320, 180);
  constexpr int most = 8192;
  const std::string_view text = size.empty() ? std::string_view("1280x720") : size;
  const auto number = [](std::string_view digits) {
    const int value = parse_integer<int>(digits).value_or(0);
    return value <= most ? value : 0;
  };
  const std::size_t cross = text.find('x');
  const std::pair pixels(number(text.substr(0, cross)), number(text.substr(cross + 1)));
  if (cross == std::string_view::npos || pixels.first < least.first ||
      pixels.second < least.second) {
    throw Error(fmt::format("--size is WIDTHxHEIGHT, from {}x{} to {}x{}, not {}", least.first,
                            least.second, most, most, text));
  }
  return pixels;
}

namespace {

/// As a shell would split them.
std::vector<std::string> words_of_variable(const char* name) {
  std::vector<std::string> words = CLI::detail::split_up(platform::variable(name));
  std::erase(words, "");
  CLI::detail::remove_quotes(words);
  return words;
}

/// `before` and `after` are further flags of nvcc, which go around the user's own.
std::optional<Options> parse_words(std::vector<std::string> words,
                                   const std::vector<std::string>& before,
                                   const std::vector<std::string>& after) {
  Options options{.words = words};
  if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
    options.program_arguments.assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }
  CLI::App app("See what a CUDA kernel really does to shared memory.", "smemlab");
  app.set_version_flag("--version", "smemlab " SMEMLAB_VERSION);
  app.require_subcommand(0, 1);
  declare_commands(app, options);
  CLI::App* named = words.empty() ? nullptr : app.get_subcommand_no_throw(words[0]);
  if (CLI::App& command = named != nullptr ? *named : app;
      command.get_option_no_throw("--launch") != nullptr) {
    words.insert(words.begin() + (named != nullptr ? 1 : 0), before.begin(), before.end());
    words.insert(words.end(), after.begin(), after.end());
    take_nvcc_flags(words, command.get_option_no_throw("-o") != nullptr, options);
  }
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw Error(fmt::format("{}\nSee `smemlab --help`.", error.what()));
  }
  if (options.command == nullptr) options.command = open_window;
  if (!options.expectations.list.empty() && (options.targets.empty() || options.names_lesson() ||
                                             model::is_trace_file(options.targets.front())))
    throw Error("--expect needs a program's source files");
  if (options.command == compare && options.targets.size() == 2) {
    options.beside = options.targets.back();
    options.targets.pop_back();
  }
  if (!options.beside.empty() &&
      (options.targets.empty() || options.names_lesson() ||
       model::is_trace_file(options.targets.front()) || model::is_trace_file(options.beside)))
    throw Error(
        "two versions are two source files, as in `smemlab compare A.cu B.cu` or `smemlab A.cu "
        "--beside B.cu`");
  settle_engine(options);
  return options;
}

}  // namespace

std::optional<Options> parse_arguments(const std::vector<std::string>& words) {
  std::optional<Options> options = parse_words(words, {}, {});
  // A lesson's code is built the same way everywhere.
  if (!options || options->targets.empty() || options->names_lesson() ||
      model::is_trace_file(options->targets.front()))
    return options;
  const std::vector<std::string> before = words_of_variable("NVCC_PREPEND_FLAGS");
  const std::vector<std::string> after = words_of_variable("NVCC_APPEND_FLAGS");
  if (before.empty() && after.empty()) return options;
  try {
    return parse_words(words, before, after);
  } catch (const Error& error) {
    throw Error(fmt::format("in NVCC_PREPEND_FLAGS or NVCC_APPEND_FLAGS: {}", error.what()));
  }
}

}  // namespace smemlab::cli
