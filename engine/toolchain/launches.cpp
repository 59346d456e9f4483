#include "toolchain/launches.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "source/device_part.h"
#include "source/includes.h"
#include "source/launches.h"

namespace smemlab::toolchain {
namespace {

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const unsigned char byte : text) literal += fmt::format("\\{:03o}", byte);
  return literal + '"';
}

bool is_extension(const std::string& source) {
  return std::ranges::any_of(
      source::find_includes(source::Tokens(source)), [](const source::Include& include) {
        return std::ranges::any_of(
            std::array{"torch/", "ATen/", "c10/", "pybind11/"},
            [&](const char* start) { return include.name.starts_with(start); });
      });
}

}  // namespace

std::string with_launches(const std::string& source, std::span<const std::string> launches) {
  const auto [buffers, calls] = source::read_launches(source, launches);
  std::string body;
  for (std::size_t index = 0; index < calls.size(); ++index) {
    const std::string line = fmt::format("#line {} \"--launch\"\n", index + 1);
    for (const source::LaunchBuffer& buffer : buffers) {
      if (buffer.launch != index) continue;
      body += fmt::format("{}auto* {} = smemlab_launch::buffer<{}>(\"{}\", {{{}}}, {});\n", line,
                          buffer.variable, buffer.type, buffer.shown, fmt::join(buffer.sizes, ", "),
                          string_literal(buffer.fill));
    }
    body += fmt::format("{}{}({});\n", line, calls[index].head,
                        fmt::join(calls[index].arguments, ", "));
  }
  return fmt::format(
      "{}\n#undef main\n#line 1 \"--launch\"\nint main() {{\n{}return "
      "smemlab_launch::finish();\n}}\n",
      is_extension(source) ? source::device_part(source) : source, body);
}

}  // namespace smemlab::toolchain
