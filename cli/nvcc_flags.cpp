#include "cli/nvcc_flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "support/error.h"
#include "support/text.h"

namespace smemlab::cli {
namespace {

enum class Use : std::uint8_t {
  dropped,
  kept,
  number,  ///< kept, if its value is one
  architecture,
  code_generation,
  host,
  joined,
  define,
  include_folder,
  pre_include
};

struct NvccFlag {
  std::string_view names;  ///< each between spaces; the first is the one that is kept
  Use use = Use::dropped;
  std::string_view values;  ///< the same, or "*" for any; empty if it takes none
};

constexpr std::array nvcc_flags{
    NvccFlag{" -arch --gpu-architecture ", Use::architecture, "*"},
    NvccFlag{" -gencode --generate-code ", Use::code_generation, "*"},
    NvccFlag{" -std --std ", Use::kept, " c++03 c++11 c++14 c++17 c++20 "},
    NvccFlag{" -O --optimize ", Use::kept, " 0 1 2 3 "},
    NvccFlag{" -rdc --relocatable-device-code ", Use::kept, " true false "},
    NvccFlag{" --default-stream -default-stream ", Use::kept, " legacy null per-thread "},
    NvccFlag{" -x --x ", Use::kept, " cu "},
    NvccFlag{" -ftz --ftz ", Use::kept, " true false "},
    NvccFlag{" -fmad --fmad ", Use::kept, " true false "},
    NvccFlag{" -prec-div --prec-div ", Use::kept, " true false "},
    NvccFlag{" -prec-sqrt --prec-sqrt ", Use::kept, " true false "},
    NvccFlag{" --use_fast_math -use_fast_math ", Use::kept},
    NvccFlag{" --extended-lambda -extended-lambda --expt-extended-lambda -expt-extended-lambda ",
             Use::kept},
    NvccFlag{" --expt-relaxed-constexpr -expt-relaxed-constexpr ", Use::kept},
    NvccFlag{" -maxrregcount --maxrregcount ", Use::number, "*"},
    NvccFlag{" -Xcompiler --compiler-options ", Use::host, "*"},
    NvccFlag{" -l --library ", Use::joined, "*"},
    NvccFlag{" -L --library-path ", Use::joined, "*"},
    NvccFlag{" -U --undefine-macro ", Use::joined, "*"},
    NvccFlag{" --define-macro ", Use::define, "*"},
    NvccFlag{" -isystem --system-include --include-path ", Use::include_folder, "*"},
    NvccFlag{" -include --pre-include ", Use::pre_include, "*"},
    NvccFlag{" -code --gpu-code -ccbin --compiler-bindir -Xptxas --ptxas-options -Xlinker "
             "--linker-options -Xcudafe -Xnvlink"
             " -Xfatbin -t --threads -Werror --Werror -diag-suppress "
             "--diag-suppress -cudart --cudart"
             " -MF -MT -odir --output-directory --output-file -keep-dir --keep-dir -dopt --dopt "
             "--machine ",
             Use::dropped, "*"},
    NvccFlag{" -lineinfo --generate-line-info -G --device-debug -g --debug -pg -w "
             "--disable-warnings -c --compile -dc --device-c"
             " -dlto -run --run -v --verbose -keep --keep -m64 -MD -MMD -MP -res-usage "
             "--resource-usage -src-in-ptx --source-in-ptx"
             " -Wno-deprecated-gpu-targets --Wno-deprecated-gpu-targets "
             "-Wno-deprecated-declarations -Wall -Wextra -restrict --restrict"
             " -allow-unsupported-compiler --allow-unsupported-compiler "
             "-forward-unknown-to-host-compiler"
             " --forward-unknown-to-host-compiler --extra-device-vectorization "
             "-extra-device-vectorization -pthread "},
};

bool is_among(std::string_view words, std::string_view word) {
  return word.find(' ') == std::string_view::npos &&
         words.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

const NvccFlag* flag_named(std::string_view name) {
  const auto* found = std::ranges::find_if(
      nvcc_flags, [&](const NvccFlag& flag) { return is_among(flag.names, name); });
  return found == nvcc_flags.end() ? nullptr : found;
}

/// nvcc takes lists with commas, and the shell that it starts splits at spaces.
std::vector<std::string> parts_of(std::string list, bool at_spaces) {
  if (at_spaces) std::ranges::replace(list, ' ', ',');
  std::vector<std::string> parts;
  for (const auto part : std::views::split(list, ',')) {
    if (!part.empty()) parts.emplace_back(part.begin(), part.end());
  }
  return parts;
}

/// Warnings, debug info and sanitizers are smemlab's to choose, and `/` starts an option of
/// Microsoft's compiler.
bool suits_host(std::string_view option) {
  return std::ranges::none_of(std::array{"-W", "-g", "-fsanitize", "-pg", "/"},
                              [&](const char* start) { return option.starts_with(start); });
}

void apply_flag(const NvccFlag& flag, const std::string& value, Options& options) {
  const std::string name(flag.names.substr(1, flag.names.find(' ', 1) - 1));
  if (flag.values.size() > 1 && !is_among(flag.values, value)) {
    throw Error(fmt::format("{} takes one of {}, not `{}`", name,
                            replace_all(trim(flag.values), " ", ", "), value));
  }
  model::Sources& sources = options.sources;
  switch (flag.use) {
    case Use::dropped:
      break;
    case Use::number:
      if (!parse_integer<int>(value))
        throw Error(fmt::format("{} takes a number, not `{}`", name, value));
      [[fallthrough]];
    case Use::kept:
      // Of two values, the later one counts.
      std::erase_if(sources.flags, [&](const std::string& earlier) {
        return earlier == name || earlier.starts_with(name + "=");
      });
      if (name != "-rdc" || value == "true")
        sources.flags.push_back(value.empty() ? name : name + "=" + value);
      break;
    case Use::architecture:
      if (!value.starts_with("all")) options.architectures.push_back(value);
      break;
    case Use::code_generation:
      for (const std::string& part : parts_of(replace_all(value, "\"", ""), true)) {
        if (part.starts_with("arch=")) options.architectures.push_back(part.substr(5));
      }
      break;
    case Use::host:
      for (const std::string& part : parts_of(replace_all(value, "\"", ""), true)) {
        if (suits_host(part)) sources.flags.push_back(fmt::format("{}={}", name, part));
      }
      break;
    case Use::joined:
      for (const std::string& part : parts_of(value, false)) sources.flags.push_back(name + part);
      break;
    case Use::define:
      sources.defines.push_back(value);
      break;
    case Use::include_folder:
      sources.include_folders.emplace_back(value);
      break;
    case Use::pre_include:
      sources.pre_includes.emplace_back(value);
      break;
  }
}

}  // namespace

void take_nvcc_flags(std::vector<std::string>& words, bool has_output, Options& options) {
  static constexpr NvccFlag output{" -o ", Use::dropped, "*"};
  std::vector<std::string> rest;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    if (word == "nvcc" || word.ends_with("/nvcc")) continue;
    std::size_t name_end = std::min(word.find('='), word.size());
    const NvccFlag* flag = word.starts_with('-') ? flag_named(word.substr(0, name_end)) : nullptr;
    std::string value = word.substr(std::min(name_end + 1, word.size()));
    if (flag == nullptr && word.size() >= 2 &&
        is_among(has_output ? " -l -L -U -O -t " : " -l -L -U -O -t -o ", word.substr(0, 2))) {
      flag = word[1] == 'o' ? &output : flag_named(word.substr(0, 2));
      name_end = 2;
      value = word.substr(2);
    }
    if (flag == nullptr) {
      rest.push_back(word);
      continue;
    }
    if (!flag->values.empty() && name_end == word.size()) {
      if (++at == words.size()) throw Error(fmt::format("{} needs a value", word));
      value = words[at];
    }
    apply_flag(*flag, flag->values.empty() ? "" : value, options);
  }
  words = std::move(rest);
}

}  // namespace smemlab::cli
