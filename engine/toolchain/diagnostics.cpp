#include "toolchain/diagnostics.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <set>

#include "source/launches.h"
#include "support/text.h"
#include "toolchain/libraries.h"

namespace smemlab::toolchain {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

std::uint32_t leading_number(std::string_view text) {
  std::uint32_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// The user's file and line in "FILE(LINE)...", "FILE:LINE..." or "... at line LINE of FILE".
std::optional<model::Diagnostic> place(std::string_view text, const SourceMap& map) {
  constexpr std::string_view at_line = " at line ";
  if (const std::size_t at = text.rfind(at_line); at != nowhere) {
    if (const auto path = map.user_path(text.substr(at))) {
      return model::Diagnostic{*path, leading_number(text.substr(at + at_line.size()))};
    }
  }
  for (std::size_t at = text.find_first_of("(:"); at != nowhere;
       at = text.find_first_of("(:", at + 1)) {
    const std::uint32_t line = leading_number(text.substr(at + 1));
    if (line == 0) continue;
    if (const auto path = map.user_path(text.substr(0, at))) return model::Diagnostic{*path, line};
    break;
  }
  return std::nullopt;
}

/// The text after ": error: " and its variants.
std::optional<std::string_view> error_message(std::string_view line) {
  if (line.starts_with(' ')) return std::nullopt;  // a quoted source line
  for (const std::string_view mark : {": error", ": fatal error", ": catastrophic error"}) {
    const std::size_t at = line.find(mark);
    const std::size_t colon = at == nowhere ? nowhere : line.find(": ", at + 1);
    if (colon != nowhere) return line.substr(colon + 2);
  }
  return std::nullopt;
}

/// Adds a `--launch` to start from, if the program has a kernel.
void add_launch(model::Diagnostic& error, const SourceMap& map) {
  for (const auto& [alias, path] : map.aliases) {
    if (error.launch.empty() && !alias.ends_with('/'))
      error.launch = source::suggest_launch(map.text(path));
  }
  if (error.launch.empty()) return;
  error.message += fmt::format(". To run it on made-up data, start from\n  --launch {}",
                               shell_line({&error.launch, 1}));
}

bool lacks_pytorch(std::string_view message) {
  return message.find(": No such file") != nowhere &&
         (message.starts_with("torch/") || message.starts_with("ATen/") ||
          message.starts_with("c10/"));
}

/// The plain cause behind a message about something that smemlab or the toolkit lacks.
std::optional<std::string> explain(std::string_view message) {
  if (lacks_pytorch(message)) return "the host part of a PyTorch extension can't be built here";
  if (const std::size_t end = message.find(": No such file"); end != nowhere)
    return advice_on_header(message.substr(0, end));
  if (message.starts_with("identifier \"cublas") || message.starts_with("identifier \"CUBLAS_")) {
    return fmt::format(
        "{}: smemlab runs only cuBLAS's GEMM, and without the package libcublas-dev nothing else "
        "of it is declared",
        message);
  }
  if (std::ranges::any_of(std::array{"identifier \"__reduce_", "wmma::precision", "wmma::matrix_a",
                                     "must be a class or namespace name"},
                          [&](const char* words) { return message.find(words) != nowhere; })) {
    return fmt::format("{} (if this needs a newer GPU than the default sm_75, add -arch=sm_80)",
                       message);
  }
  if (message.find("unsupported GNU version") != nowhere) {
    return "this CUDA toolkit needs an older g++: install one, and set NVCC_CCBIN to it";
  }
  if (message.find("requires separate compilation") != nowhere) {
    return "smemlab does not support launches from device code";
  }
  return std::nullopt;
}

std::string describe(const model::Diagnostic& error) {
  if (error.line == 0) return error.message;
  return fmt::format("{}:{}: {}", error.file.string(), error.line, error.message);
}

/// Empty if the linker's line is about something else.
std::string_view undefined_name(std::string_view line) {
  constexpr std::string_view mark = "undefined reference to `";
  const std::size_t at = line.find(mark);
  return at == nowhere ? "" : line.substr(at + mark.size(), line.rfind('\'') - at - mark.size());
}

}  // namespace

model::CompileError compile_error(std::string_view output, const SourceMap& map) {
  std::vector<model::Diagnostic> errors;
  std::string text(trim(output));
  std::optional<model::Diagnostic> context;  // g++ says "required from here" first, nvcc afterwards
  for (const std::string_view line : split_lines(output)) {
    const auto here = place(line, map);
    if (const auto message = error_message(line)) {
      errors.push_back(here ? *here : context.value_or(model::Diagnostic{}));
      const auto cause = explain(*message);
      errors.back().message = cause.value_or(map.translate(*message));
      if (lacks_pytorch(*message)) add_launch(errors.back(), map);
      if (cause) text += "\n" + describe(errors.back());
    } else if (here && line.ends_with("from here")) {
      context = here;
    } else if (here && !errors.empty() && errors.back().line == 0) {
      errors.back() = {here->file, here->line, errors.back().message};
    }
  }
  if (errors.empty())
    throw NotDone(text.empty() ? "the compiler failed without a message" : map.translate(text));
  return {map.translate(text), errors};
}

std::set<std::string> undefined_names(std::string_view output) {
  std::set<std::string> names;
  for (const std::string_view line : split_lines(output)) names.emplace(undefined_name(line));
  names.erase("");
  return names;
}

model::CompileError link_error(std::string_view output, const SourceMap& map) {
  std::vector<model::Diagnostic> errors;
  std::set<std::string_view> named;
  std::string text;
  for (const std::string_view line : split_lines(output)) {
    const std::string_view name = undefined_name(line);
    if (name.empty() || !named.insert(name).second) continue;
    errors.push_back(
        place(line.substr(0, line.find("undefined reference")), map).value_or(model::Diagnostic{}));
    errors.back().message =
        name == "main"
            ? "there is no `main` function: a kernel runs only when a host program launches it"
            : fmt::format(
                  "`{}` is used but not defined: name the file or the library (-l) that defines it "
                  "too",
                  name);
    if (name == "main") add_launch(errors.back(), map);
    text += describe(errors.back()) + "\n";
  }
  if (!errors.empty()) return {map.translate(trim(text)), errors};
  text = map.translate(fmt::format("the program does not link:\n{}", trim(output)));
  return {text, {{.message = text}}};
}

}  // namespace smemlab::toolchain
