#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "cli/options.h"

namespace smemlab::cli {

/// Declares a command, and the options that commands share. Parsing then fills in `options`.
class CommandBuilder {
 public:
  CommandBuilder(CLI::App& app, Options& options) : app_(app), options_(options) {}

  CommandBuilder add(const std::string& name, const std::string& purpose, Options::Action action) {
    CLI::App& command = *app_.add_subcommand(name, purpose)->footer("");
    command.callback([&options = options_, action] { options.command = action; });
    return {command, options_};
  }

  CommandBuilder& hidden() {
    app_.group("");
    return *this;
  }

  CommandBuilder& targets(const std::string& name, const std::string& help, int least, int most) {
    CLI::Option* option = app_.add_option(name, options_.targets, help)->type_name("");
    option->expected(1, most)->allow_extra_args(most > 1)->required(least > 0);
    return *this;
  }

  template <typename T>
  CommandBuilder& option(const std::string& name, T& value, const std::string& type,
                         const std::string& help, bool required = false) {
    app_.add_option(name, value, help)
        ->type_name(type)
        ->allow_extra_args(false)
        ->required(required);
    return *this;
  }

  CommandBuilder& flag(const std::string& name, bool& value, const std::string& help) {
    app_.add_flag(name, value, help);
    return *this;
  }

  CommandBuilder& json() {
    app_.parse_complete_callback([&options = options_] { options.prints_report = true; });
    return flag("--json", options_.json, "Print one JSON value and nothing else");
  }
  CommandBuilder& packs() {
    return option("--pack", options_.packs, "DIR", "Also load this lesson pack");
  }
  CommandBuilder& set() {
    return option("--set", options_.assignments, "NAME=VALUE", "Set a parameter");
  }
  CommandBuilder& trace() {
    return option("--trace", options_.trace, "OUT", "Save a .smemtrace file");
  }

  CommandBuilder& output(const std::string& help, bool required = true) {
    return option("-o,--output", options_.output, "OUT", help, required);
  }

  CommandBuilder& beside() {
    return option("--beside", options_.beside, "B.cu",
                  "Show this version of the program beside it, and expect its outputs");
  }

  CommandBuilder& recording() {
    return flag("--recording", options_.recording,
                "Show the lesson's GPU recording instead of running it");
  }

  CommandBuilder& schedules_only() {
    app_.add_flag_callback(
        "--schedules-only",
        [&settings = options_.settings] { settings.engine = model::Engine::sim; },
        "Record only the steps about one schedule, which needs no GPU");
    return *this;
  }

  CommandBuilder& program() {
    app_.footer(
        "nvcc's other flags work too: paste its command line. Words after -- go to the program.");
    model::Expectations& expectations = options_.expectations;
    app_.add_option_function<std::vector<std::string>>(
            "--expect",
            [&expectations](const std::vector<std::string>& texts) {
              for (const std::string& text : texts)
                expectations.list.push_back(model::Expectation::parse(text));
            },
            "Compare a kernel's output with the host's variable, or with a .npy file")
        ->type_name("C=ref")
        ->allow_extra_args(false);
    app_.add_option("--tolerance", expectations.tolerance,
                    "How far a float may be off, as a share (default 1e-4)")
        ->type_name("T")
        ->check(CLI::Range(0.0, 1.0).description(""));
    return option("-D", options_.sources.defines, "NAME[=VALUE]", "Define a macro")
        .option("-I", options_.sources.include_folders, "DIR", "Look for headers here")
        .option("--launch", options_.sources.launches, "CALL",
                "Run this in place of a `main`: 'add<<<4, 256>>>(float[1024], 1024)'")
        .option("--gpu", options_.settings.gpu, "NAME|FILE",
                "Estimate times for h100, h200, t4, rtx4060-laptop or a table of your own")
        .option("--arch", options_.architectures, "sm_XX|native",
                "Compile for this GPU (default sm_75); also as nvcc's -arch")
        .flag("--optimised", options_.optimised, "Trace the optimised PTX, not the debug build");
  }

  /// What decides the runs that the window or a picture shows.
  CommandBuilder& shown() { return recording().set().program().packs().engine(); }

  CommandBuilder& limits(std::chrono::duration<double> timeout = model::Settings{}.timeout) {
    model::Settings& settings = options_.settings;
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

  CommandBuilder& device() {
    app_.add_option("--device", options_.settings.device, "The GPU to use (default 0)")
        ->type_name("N")
        ->check(CLI::Range(0, 1024).description(""));
    return *this;
  }

  /// For a command that has only one engine: `--engine` may name it.
  CommandBuilder& only_engine(const std::string& name) {
    app_.add_option("--engine")
        ->description("Always " + name)
        ->type_name("NAME")
        ->check(CLI::IsMember({std::string("auto"), name}).description(""));
    return *this;
  }

  CommandBuilder& engine() {
    Options& options = options_;
    const std::map<std::string, model::Engine> engines{
        {"auto", model::Engine::automatic},
        {"gpu", model::Engine::gpu},
        {"sim", model::Engine::sim},
        {"probes-on-sim", model::Engine::probes_on_sim}};
    const auto set_engine = [&options, engines](const std::string& name) {
      options.settings.engine = engines.at(name);
    };
    const auto set_schedule = [&options](const std::string& name) {
      options.settings.schedule = *model::schedule_named(name);
      options.schedule_given = true;
    };
    const std::vector<std::string> schedules(model::schedule_names.begin(),
                                             model::schedule_names.end());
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

}  // namespace smemlab::cli
