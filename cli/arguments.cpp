#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/commands.h"
#include "replay/names.h"

namespace smemlab::cli {
namespace {

using Action = int (*)(const Options&);
constexpr int any_number = 1 << 20;

/// Declares a command and its options.
class Command {
 public:
  Command(CLI::App& app, Options& options) : app_(app), options_(options) {}

  Command add(const std::string& name, const std::string& purpose, Action action) {
    CLI::App& command = *app_.add_subcommand(name, purpose);
    command.callback([&options = options_, action] { options.command = action; });
    return {command, options_};
  }

  Command& hidden() {
    app_.group("");
    return *this;
  }

  Command& targets(const std::string& name, const std::string& help, int least, int most) {
    CLI::Option* option = app_.add_option(name, options_.targets, help)->type_name("");
    option->expected(1, most)->allow_extra_args(most > 1)->required(least > 0);
    return *this;
  }

  template <typename T>
  Command& option(const std::string& name, T& value, const std::string& type,
                  const std::string& help, bool required = false) {
    app_.add_option(name, value, help)
        ->type_name(type)
        ->allow_extra_args(false)
        ->required(required);
    return *this;
  }

  Command& flag(const std::string& name, bool& value, const std::string& help) {
    app_.add_flag(name, value, help);
    return *this;
  }

  Command& json() { return flag("--json", options_.json, "Print one JSON value and nothing else"); }
  Command& packs() { return option("--pack", options_.packs, "DIR", "Also load this lesson pack"); }
  Command& set() { return option("--set", options_.assignments, "NAME=VALUE", "Set a parameter"); }
  Command& trace() { return option("--trace", options_.trace, "OUT", "Save a .smemtrace file"); }

  Command& output(const std::string& help, bool required = true) {
    return option("-o,--output", options_.output, "OUT", help, required);
  }

  Command& recording() {
    return flag("--recording", options_.recording,
                "Show the lesson's GPU recording instead of running it");
  }

  Command& schedules_only() {
    app_.add_flag_callback(
        "--schedules-only",
        [&settings = options_.settings] { settings.engine = runner::Engine::sim; },
        "Record only the steps about one schedule, which needs no GPU");
    return *this;
  }

  Command& program() {
    app_.footer("Words after -- go to the program.");
    return option("-D", options_.defines, "NAME[=VALUE]", "Define a macro")
        .option("-I", options_.include_folders, "DIR", "Look for headers here")
        .flag("--optimised", options_.optimised, "Trace the optimised PTX, not the debug build");
  }

  /// What decides the runs that the window or a picture shows.
  Command& shown() { return recording().set().program().packs().engine(); }

  Command& limits(std::chrono::duration<double> timeout = runner::Settings{}.timeout) {
    runner::Settings& settings = options_.settings;
    app_.preparse_callback([&settings, timeout](std::size_t) { settings.timeout = timeout; });
    app_.add_option_function<double>(
            "--timeout",
            [&settings](double seconds) {
              settings.timeout = std::chrono::duration<double>(seconds);
            },
            fmt::format("Stop a run after this long (default {})", timeout.count()))
        ->type_name("SECONDS")
        ->check(CLI::Range(0.001, 1e6).description(""));
    app_.add_option("--jobs", settings.jobs,
                    "Run at most this many things at once (default: all cores)")
        ->type_name("N")
        ->check(CLI::Range(1, 4096).description(""));
    return *this;
  }

  Command& device() {
    app_.add_option("--device", options_.settings.device, "The GPU to use (default 0)")
        ->type_name("N")
        ->check(CLI::Range(0, 1024).description(""));
    return *this;
  }

  /// For a command that has only one engine: `--engine` may name it.
  Command& only_engine(const std::string& name) {
    app_.add_option("--engine")
        ->description("Always " + name)
        ->type_name("NAME")
        ->check(CLI::IsMember({std::string("auto"), name}).description(""));
    return *this;
  }

  Command& engine() {
    Options& options = options_;
    const std::map<std::string, runner::Engine> engines{
        {"auto", runner::Engine::automatic},
        {"gpu", runner::Engine::gpu},
        {"sim", runner::Engine::sim},
        {"probes-on-sim", runner::Engine::probes_on_sim}};
    const auto set_engine = [&options, engines](const std::string& name) {
      options.settings.engine = engines.at(name);
    };
    const auto set_schedule = [&options](const std::string& name) {
      options.settings.schedule = *sim::schedule_named(name);
      options.schedule_given = true;
    };
    const std::vector<std::string> schedules(sim::schedule_names.begin(),
                                             sim::schedule_names.end());
    app_.add_option_function<std::string>("--engine", set_engine,
                                          "auto (a GPU where one works), gpu or sim")
        ->type_name("NAME")
        ->check(CLI::IsMember(engines).description(""));
    app_.add_option_function<std::string>(
            "--schedule", set_schedule,
            "The simulator's order: lockstep, sequential, reversed or random")
        ->type_name("NAME")
        ->check(CLI::IsMember(schedules).description(""));
    app_.add_option("--seed", options.settings.seed, "Of the random schedule and of fresh memory")
        ->type_name("N")
        ->check(CLI::NonNegativeNumber.description(""))
        ->each([&options](const std::string&) { options.seed_given = true; });
    return device().limits();
  }

 private:
  CLI::App& app_;
  Options& options_;
};

void declare_teaching_commands(Command& root, Options& options) {
  root.add("exercise", "Write a lesson's exercise, or your answer to it, to a file", exercise)
      .targets("LESSON", "See `smemlab list`", 1, 1)
      .output("The kernel file to write")
      .flag("--original", options.original, "The exercise as it is handed out, not your answer")
      .packs();
  root.add("grade", "Judge answers to a lesson's exercise", grade)
      .targets("LESSON_AND_FILES", "The lesson, then one kernel file for each answer", 1,
               any_number)
      .option("--csv", options.csv, "OUT", "Also write the table for a spreadsheet")
      .packs()
      .only_engine("sim")
      .limits(std::chrono::seconds(10))
      .json();
  root.add("new", "Start a lesson pack", new_pack).targets("DIR", "The pack's folder", 1, 1);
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
  Command root(app, options);
  root.targets("LESSON|FILE", "Open this in the window: a lesson, a program or a trace", 0,
               any_number)
      .shown();
  root.add("list", "List the lessons", list).packs().json();
  root.add("compare", "Run a lesson's buggy and fixed kernels side by side", compare)
      .targets("LESSON", "See `smemlab list`", 1, 1)
      .recording()
      .set()
      .flag("--time", options.time, "Also time the plain optimised builds, on a GPU")
      .trace()
      .packs()
      .engine()
      .json();
  root.add("check", "Check a CUDA program's use of shared memory", check)
      .targets("FILE", "The program's source files, or one .smemtrace", 1, any_number)
      .program()
      .trace()
      .packs()
      .engine()
      .json()
      .flag("--no-search", options.no_search, "Don't search for a schedule that makes a race fail");
  root.add("export", "Write a picture or a handout; needs no display", export_file)
      .targets("LESSON|FILE", "A lesson, a program's source files, or a .smemtrace", 1, any_number)
      .output("A .png or .html file")
      .option("--step", options.step, "N", "Draw this step of the lesson, from 1, as a slide")
      .flag("--reveal", options.reveal, "Draw the slide with its answer and its hidden side")
      .option("--view", options.view, "NAME", fmt::to_string(fmt::join(replay::view_names, ", ")))
      .option("--size", options.size, "WxH", "In pixels (default 1280x720)")
      .option("--theme", options.theme, "NAME", "light, dark or high-contrast")
      .shown();
  declare_teaching_commands(root, options);
  root.add("doctor", "Say what is installed, what is missing and what to do", doctor).json();
}

/// A schedule is the simulator's, so naming one chooses it.
void settle_engine(Options& options) {
  runner::Engine& engine = options.settings.engine;
  if (options.recording && (options.schedule_given || engine != runner::Engine::automatic)) {
    throw Error("--recording runs nothing, so it takes no --engine or --schedule");
  }
  if (!options.schedule_given) return;
  if (engine == runner::Engine::gpu)
    throw Error("--schedule needs --engine sim: a GPU has its own");
  if (engine == runner::Engine::automatic) engine = runner::Engine::sim;
}

}  // namespace

runner::Request Options::program_request() const {
  return {.sources = {.files = {targets.begin(), targets.end()},
                      .include_folders = include_folders,
                      .defines = defines},
          .arguments = program_arguments,
          .settings = settings,
          .mode = optimised ? runner::Mode::traced_optimised : runner::Mode::traced};
}

std::optional<Options> parse_arguments(std::vector<std::string> words) {
  Options options;
  if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
    options.program_arguments.assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }
  CLI::App app("See what a CUDA kernel really does to shared memory.", "smemlab");
  app.set_version_flag("--version", "smemlab " SMEMLAB_VERSION);
  app.require_subcommand(0, 1);
  declare_commands(app, options);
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
  settle_engine(options);
  return options;
}

}  // namespace smemlab::cli
