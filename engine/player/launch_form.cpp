#include "player/launch_form.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "model/packing.h"
#include "model/values.h"
#include "player/play.h"
#include "runtime/protocol.h"
#include "source/launches.h"
#include "source/lexer.h"
#include "support/text.h"

namespace smemlab::player {
namespace {

using Kind = model::ScriptCall::Kind;

constexpr std::uint64_t most_buffer_bytes = std::uint64_t{32} << 20;

/// As C++ converts it, but that an integer's range is no error.
std::string bytes_of(double value, const model::Type& type) {
  std::string bytes;
  if (type.kind != model::Type::Kind::floating) {
    model::put(bytes, type.kind == model::Type::Kind::boolean ? std::int64_t{value != 0}
                      : std::abs(value) < 0x1p63              ? static_cast<std::int64_t>(value)
                                                              : std::int64_t{-1});
  } else if (type.size == sizeof(float)) {
    model::put(bytes, static_cast<float>(value));
  } else {
    model::put(bytes, value);
  }
  return bytes.substr(0, type.size);
}

void insist_on_number(const std::string& argument, const source::Launches& all) {
  const source::Tokens tokens(argument);
  for (const source::LaunchBuffer& buffer : all.buffers) {
    if (std::ranges::count(tokens.all(), buffer.variable, &source::Token::text) != 0)
      throw Error(
          fmt::format("in a browser, an argument is a buffer or a number, and not `{}`", argument));
  }
}

/// The compiler works out a launch's expressions and checks its types, in a copy of the code that
/// has them as the initial values of variables.
class Worked {
 public:
  Worked(clang::DeviceCode code, const source::Launches& all, std::size_t index,
         Compiler& compiler) {
    const source::LaunchCall& call = all.calls[index];
    std::vector<std::string> values;
    for (const std::string& size : {call.shape[0], call.shape[1]}) {
      for (const char axis : {'x', 'y', 'z'})
        values.push_back(fmt::format("dim3({}).{}", size, axis));
    }
    values.push_back(call.shape.size() > 2 ? call.shape[2] : "0");
    std::string declared;
    for (const source::LaunchBuffer& buffer : all.buffers) {
      if (buffer.launch > index) continue;
      declared += fmt::format("extern {0}* {1}; __device__ {0} smemlab_type_{1}; ", buffer.type,
                              buffer.variable);
      if (buffer.launch == index)
        values.push_back(fmt::format("1.0 * {}", fmt::join(buffer.sizes, " * ")));
    }
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
      if (call.buffers[at]) continue;
      insist_on_number(call.arguments[at], all);
      values.push_back(call.arguments[at]);
    }
    code.instances.clear();
    if (call.function.ends_with('>')) code.instances = {call.function};
    code.texts[code.file] += fmt::format(
        "\n{}using smemlab_call = decltype(((decltype(&{}))nullptr)({})); "
        "__device__ double smemlab_values[] = {{(double)({})}};\n",
        declared, call.function, fmt::join(call.arguments, ", "),
        fmt::join(values, "), (double)("));
    try {
      const CodeFiles files(compiler.compile(code));
      image_ = runtime::link_units({.units = files.units, .sources = files.map});
    } catch (const model::CompileError& error) {
      // The code alone has compiled.
      throw Error(fmt::format("the launch `{}` is wrong: {}", call.head,
                              error.errors().empty() ? error.what() : error.errors()[0].message));
    }
    values_ =
        std::ranges::find(image_.module.variables, "smemlab_values", &ptx::Variable::name)->initial;
    values_.resize(values.size() * sizeof(double));
  }

  /// The grid, the block and the dynamic bytes; each new buffer's elements; the other arguments.
  double next() {
    double value = 0;
    std::memcpy(&value, &values_.at(taken_++ * sizeof value), sizeof value);
    return value;
  }

  [[nodiscard]] const model::Program& program() const { return image_.program; }

  [[nodiscard]] model::Id type_of(const source::LaunchBuffer& buffer) const {
    return program().variables[image_.symbol_variables.at("smemlab_type_" + buffer.variable)].type;
  }

  [[nodiscard]] const model::Kernel& kernel(const std::string& function) const {
    const auto plain = [](const std::string& name) { return name.substr(0, name.find('<')); };
    const auto found =
        std::ranges::find(program().kernels, plain(function),
                          [&](const model::Kernel& each) { return plain(each.name); });
    if (found == program().kernels.end())
      throw Error(fmt::format("`{}` is no kernel: it needs `__global__`", function));
    return *found;
  }

 private:
  ptx::Image image_;
  std::vector<std::uint8_t> values_;
  std::size_t taken_ = 0;
};

/// Writes the script of what `launch.cuh` does for `--launch`.
class ScriptWriter {
 public:
  void add(const source::Launches& all, std::size_t index, Worked& worked) {
    const source::LaunchCall& call = all.calls[index];
    const model::Kernel& kernel = worked.kernel(call.function);
    const auto next = [&] {
      return static_cast<std::uint32_t>(std::clamp(worked.next(), 0.0, 0x1p32 - 1));
    };
    model::ScriptCall launch{.kind = Kind::launch,
                             .name = kernel.symbol,
                             .grid = {next(), next(), next()},
                             .block = {next(), next(), next()},
                             .dynamic_bytes = next(),
                             .place = {0, static_cast<std::uint32_t>(index + 1)}};
    for (const source::LaunchBuffer& buffer : all.buffers) {
      if (buffer.launch == index) add(buffer, worked);
    }
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
      std::string& bytes = launch.arguments.emplace_back();
      if (call.buffers[at]) {
        model::put(bytes, fetches_[*call.buffers[at]].from);
      } else {
        bytes = bytes_of(worked.next(), worked.program().types[kernel.parameters.at(at).type]);
      }
    }
    script_.calls.push_back(std::move(launch));
  }

  /// Its fetches have what the buffers held at the start.
  model::Script finish() {
    script_.calls.push_back({.kind = Kind::event, .event = {model::HostEvent::Kind::wait_device}});
    script_.calls.insert(script_.calls.end(), fetches_.begin(), fetches_.end());
    return script_;
  }

 private:
  void add(const source::LaunchBuffer& buffer, Worked& worked) {
    if (buffer.fill.ends_with(".npy"))
      throw Error("a browser can't read a .npy file: fill the buffer with `zero` or `ramp`");
    const model::Id type = worked.type_of(buffer);
    const model::NumberLayout layout = model::NumberLayout::of(worked.program(), type);
    const std::uint64_t stride = worked.program().types[type].size;
    const double count = worked.next();
    if (count < 1 || count * static_cast<double>(stride) > most_buffer_bytes) {
      throw Error(fmt::format("in a browser, the buffer `{}` may have from one element to {} MB",
                              buffer.shown, most_buffer_bytes >> 20));
    }
    std::string bytes(static_cast<std::size_t>(count) * stride, '\0');
    const std::size_t parts = layout.numbers.size();
    std::vector<double> values(static_cast<std::size_t>(count) * parts);
    source::fill_launch_buffer(buffer.fill, random_, values);
    for (std::size_t at = 0; at < values.size(); ++at) {
      const model::NumberLayout::Number& number = layout.numbers[at % parts];
      bytes.replace((at / parts * stride) + number.offset, number.type.size,
                    bytes_of(values[at], number.type));
    }
    // Any address will do that no data looks like.
    const std::uint64_t address = 0xB123'4567'0000'0000 + (std::uint64_t{fetches_.size()} << 32);
    const std::uint64_t size = bytes.size();
    script_.calls.push_back({.kind = Kind::allocate, .to = address, .size = size});
    if (buffer.fill != "unwritten") {
      script_.calls.push_back({.kind = Kind::upload,
                               .to = address,
                               .size = size,
                               .bytes = bytes,
                               .is_whole_buffer = true});
    }
    fetches_.push_back({.kind = Kind::fetch,
                        .from = address,
                        .size = size,
                        .name = buffer.shown,
                        .bytes = std::move(bytes),
                        .layout = layout,
                        .is_whole_buffer = true});
  }

  Random random_{1};
  model::Script script_{.cuda_version = 13000};
  std::vector<model::ScriptCall> fetches_;
};

/// The first numbers of each buffer that has changed.
model::Outcome changes(const model::Script& before, const Received& after) {
  constexpr std::uint64_t most_numbers = 8;
  if (!after.cuda_error.empty()) return {.exit_code = 1, .is_of_launches = true};
  std::string text;
  for (std::size_t index = 0; index < before.calls.size(); ++index) {
    const model::ScriptCall& call = after.script.calls[index];
    if (call.kind != Kind::fetch || call.bytes == before.calls[index].bytes) continue;
    const model::Numbers numbers{call.layout, {call.bytes.begin(), call.bytes.end()}};
    const std::uint64_t count = call.layout.numbers.empty() ? 0 : numbers.size();
    text += call.name + " =";
    for (std::uint64_t at = 0; at < std::min(count, most_numbers); ++at)
      text += fmt::format(" {:g}", static_cast<double>(numbers[at]));
    text += count == 0 || count > most_numbers ? " ...\n" : "\n";
  }
  return {.standard_output = text, .is_of_launches = true};
}

}  // namespace

model::Trace play_launches(const model::Request& request, Compiler& compiler, const Job& job) {
  const model::Sources& sources = request.sources;
  const std::string file = sources.files.at(0);
  clang::DeviceCode code{
      file, {{file, sources.edits.at(file)}}, sources.defines, {}, sources.architecture};
  const source::Launches all = source::read_launches(code.texts[file], sources.launches);
  for (const source::LaunchCall& call : all.calls) {
    if (call.shape.size() < 2 || call.shape.size() > 3) {
      throw Error(fmt::format("a browser runs only kernels: write `{}<<<blocks, threads>>>(...)`",
                              call.function));
    }
    if (call.function.ends_with('>')) code.instances.push_back(call.function);
  }
  const auto files = std::make_shared<const CodeFiles>(compiler.compile(code));
  ScriptWriter writer;
  for (std::size_t index = 0; index < all.calls.size(); ++index) {
    Worked worked(code, all, index, compiler);
    writer.add(all, index, worked);
  }
  model::Script script = writer.finish();
  script.files = {{"the launches", fmt::format("{}\n", fmt::join(sources.launches, "\n"))}};
  return play(
      script, files, request, [&](const Received& after) { return changes(script, after); }, job);
}

}  // namespace smemlab::player
