#include "ptx/passes/row_lengths.h"

#include <cmath>
#include <cstring>
#include <set>

#include "model/buffer_state.h"
#include "model/values.h"
#include "ptx/instructions.h"

namespace smemlab::ptx {
namespace {

using Uniform = RowLengths::Uniform;
using Step = RowLengths::Step;
using Arguments = RowLengths::Arguments;

constexpr std::size_t most_steps = 24;
constexpr unsigned most_followed_calls = 400;
constexpr unsigned deepest_index = 200;
/// A pixel has no more channels, and a row no fewer columns.
constexpr std::int64_t most_channels = 4;

/// What is known of a register, whichever of its assignments ran.
struct IndexFacts {
  std::optional<Uniform> uniform;
  bool is_immediate = false;
  bool is_block_index = false;
  std::optional<std::size_t> parameter_address;  ///< it points to that parameter of the kernel
  std::set<RowLengths::Base> bases;
  std::vector<Step> steps;

  void merge(const IndexFacts& other) {
    bases.insert(other.bases.begin(), other.bases.end());
    for (const Step& step : other.steps) {
      if (steps.size() < most_steps) steps.push_back(step);
    }
  }
};

std::uint64_t bytes_of_argument(Arguments arguments, std::size_t parameter, std::uint64_t offset,
                                unsigned size) {
  std::uint64_t bits = 0;
  if (parameter < arguments.size() && offset + size <= arguments[parameter].size())
    std::memcpy(&bits, &arguments[parameter][offset], size);
  return bits;
}

template <typename Function>
Uniform combined(const Uniform& a, const Uniform& b, Function function) {
  return {[first = a.value, second = b.value, function](const auto& launch, auto arguments) {
            // No row is longer, and so nothing here overflows.
            const auto bounded = [](std::int64_t value) {
              return std::abs(static_cast<double>(value)) < 0x1p31 ? value : 0;
            };
            return function(bounded(first(launch, arguments)), bounded(second(launch, arguments)));
          },
          a.has_argument || b.has_argument};
}

/// One call of a function.
class IndexWalk {
 public:
  struct Shared {
    const Image& image;
    const model::Kernel& kernel;
    std::map<RowLengths::Base, std::vector<Step>>& found;
    unsigned calls = 0;
    unsigned depth = 0;
  };

  /// `arguments` gives a device function's parameters by their number and offset.
  IndexWalk(Shared& shared, const Function& function,
            std::function<IndexFacts(std::size_t, std::int64_t)> arguments)
      : shared_(shared), function_(function), arguments_(std::move(arguments)) {
    for (const Instruction& instruction : function.body) {
      if (instruction.operands.empty()) continue;
      const Operand& first = instruction.operands[0];
      if (instruction.opcode == "call" && first.kind == Operand::Kind::list &&
          !first.parts.empty()) {
        assignments_[{first.parts[0].name, 0}].push_back(&instruction);
      } else if (first.kind == Operand::Kind::name ||
                 (instruction.opcode == "st" && is_own_memory(first, instruction))) {
        assignments_[{first.name, first.value}].push_back(&instruction);
      }
    }
  }

  void visit_accesses() {
    for (const Instruction& instruction : function_.body) {
      if (instruction.opcode == "call") {
        if (IndexWalk* callee = enter(instruction)) callee->visit_accesses();
      }
      const Operand* address = accessed_address(instruction);
      if (address == nullptr || is_own_memory(*address, instruction)) continue;
      const IndexFacts facts = named(address->name, 0);
      for (const RowLengths::Base& base : facts.bases) {
        std::vector<Step>& steps = shared_.found[base];
        if (steps.size() < 8 * most_steps)
          steps.insert(steps.end(), facts.steps.begin(), facts.steps.end());
      }
    }
  }

 private:
  static bool is_own_memory(const Operand& address, const Instruction& access) {
    return address.name == "%SP" || access.has("param");
  }

  /// Null for a function that is not followed.
  IndexWalk* enter(const Instruction& call) {
    const auto [known, is_new] = callees_.try_emplace(&call);
    const std::size_t target = call_target(call);
    const Function* callee =
        is_new ? shared_.image.module.function(call.operands[target].name) : nullptr;
    if (callee == nullptr || target + 1 >= call.operands.size() ||
        (!callee->is_users && callee->name.find("tomic") == std::string::npos) ||
        ++shared_.calls > most_followed_calls)
      return known->second.get();
    known->second = std::make_unique<IndexWalk>(
        shared_, *callee,
        [this, &list = call.operands[target + 1].parts](std::size_t index, std::int64_t offset) {
          return index < list.size() ? named(list[index].name, offset) : IndexFacts();
        });
    return known->second.get();
  }

  IndexFacts named(const std::string& name, std::int64_t offset) {
    // While it is worked out, a loop finds it there as a value of which nothing is known.
    const auto [known, is_new] = known_.try_emplace({name, offset});
    const auto assignments = assignments_.find({name, offset});
    if (!is_new || shared_.depth > deepest_index) return known->second;
    if (assignments == assignments_.end()) return known->second = unassigned(name);
    ++shared_.depth;
    IndexFacts facts;
    for (const Instruction* instruction : assignments->second) {
      if (assignments->second.size() == 1) {
        facts = result_of(*instruction);
      } else {
        facts.merge(result_of(*instruction));
      }
    }
    --shared_.depth;
    return known->second = facts;
  }

  [[nodiscard]] IndexFacts unassigned(const std::string& name) const {
    IndexFacts facts{.is_block_index = name.starts_with("%ctaid")};
    if (name.starts_with("%ntid.") || name.starts_with("%nctaid.")) {
      facts.uniform = {[of_block = name[2] == 't', axis = name.back()](const auto& launch, auto) {
        const model::Dim3 shape = of_block ? launch.block : launch.grid;
        return std::int64_t{axis == 'x' ? shape.x : axis == 'y' ? shape.y : shape.z};
      }};
    }
    const auto& variables = shared_.image.symbol_variables;
    if (const auto found = variables.find(name); found != variables.end())
      facts.bases.insert({.variable = shared_.image.program.variables[found->second].name});
    const auto parameter = std::ranges::find(function_.parameters, name, &Variable::name);
    if (function_.is_kernel && parameter != function_.parameters.end())
      facts.parameter_address = parameter - function_.parameters.begin();
    return facts;
  }

  IndexFacts operand(const Instruction& instruction, std::size_t index) {
    if (index >= instruction.operands.size()) return {};
    const Operand& own = instruction.operands[index];
    if (own.kind != Operand::Kind::integer) return named(own.name, 0);
    return {.uniform = Uniform{[value = own.value](const auto&, auto) { return value; }},
            .is_immediate = true};
  }

  [[nodiscard]] IndexFacts kernel_argument(std::size_t parameter, std::uint64_t offset,
                                           unsigned size) const {
    if (size > sizeof(std::uint64_t) || parameter >= shared_.kernel.parameters.size()) return {};
    const model::Parameter& declared = shared_.kernel.parameters[parameter];
    IndexFacts facts{
        .uniform = Uniform{[=](const auto&, Arguments arguments) {
                             return static_cast<std::int64_t>(
                                 bytes_of_argument(arguments, parameter, offset, size));
                           },
                           true,
                           model::element_name(shared_.image.program, declared.name, declared.type,
                                               static_cast<std::int64_t>(offset), size)}};
    if (size == sizeof(std::uint64_t)) facts.bases.insert({parameter, offset});
    return facts;
  }

  IndexFacts loaded(const Instruction& load) {
    const Operand& address = load.operands[1];
    if (!is_own_memory(address, load)) return {};
    const auto own = std::ranges::find(function_.parameters, address.name, &Variable::name);
    if (!function_.is_kernel && own != function_.parameters.end())
      return arguments_(own - function_.parameters.begin(), address.value);
    if (const auto parameter = named(address.name, 0).parameter_address;
        parameter && load.has("param"))
      return kernel_argument(*parameter, address.value, access_width(load));
    return named(address.name, address.value);
  }

  static IndexFacts sum(IndexFacts a, const IndexFacts& b, bool subtracts) {
    a.merge(b);
    a.uniform =
        a.uniform && b.uniform
            ? std::optional(combined(*a.uniform, *b.uniform,
                                     [=](auto x, auto y) { return subtracts ? x - y : x + y; }))
            : std::nullopt;
    a.is_immediate = a.is_block_index = false;
    return a;
  }

  /// `is_wide` if it is done in 64 bits, as the scaling by an element's size is.
  static IndexFacts product(IndexFacts index, IndexFacts factor, bool is_wide) {
    if (index.uniform && (!factor.uniform || index.is_immediate)) std::swap(index, factor);
    if (!factor.uniform) return {};
    if (index.uniform)
      return {.uniform = combined(*index.uniform, *factor.uniform, std::multiplies())};
    IndexFacts result{.steps = {{*factor.uniform, index.is_block_index}}};
    // The rows of `(y * W + x) * 3` are still there, and those of `(p * 16 + y) * N` are not.
    const std::int64_t most = is_wide && factor.is_immediate ? 256 : most_channels;
    for (const Step& inner : index.steps) {
      Step& scaled = result.steps.emplace_back(inner);
      scaled.length.value = combined(inner.length, *factor.uniform, [=](auto length, auto scale) {
                              return scale <= most ? length * scale : 0;
                            }).value;
    }
    return result;
  }

  IndexFacts result_of(const Instruction& instruction) {
    const std::string& opcode = instruction.opcode;
    if (is_one_of(opcode, {"mov", "cvt", "cvta", "st"})) return operand(instruction, 1);
    if (opcode == "ld") return loaded(instruction);
    if (opcode == "call") {
      IndexWalk* callee = enter(instruction);
      return callee == nullptr || callee->function_.results.empty()
                 ? IndexFacts()
                 : callee->named(callee->function_.results[0].name, 0);
    }
    if (!is_one_of(opcode, {"add", "sub", "mul", "mad", "shl", "div", "selp"}) ||
        instruction.modifiers.empty() || instruction.modifiers.back().starts_with('f'))
      return {};
    IndexFacts a = operand(instruction, 1);
    IndexFacts b = operand(instruction, 2);
    if (opcode == "add" || opcode == "sub") return sum(a, b, opcode == "sub");
    if (opcode == "selp") return sum(sum({}, a, false), b, false);
    if (opcode == "div") {
      if (!a.uniform || !b.uniform) return {};
      return {.uniform = combined(*a.uniform, *b.uniform,
                                  [](auto x, auto y) { return y == 0 ? 0 : x / y; })};
    }
    if (opcode == "shl") {
      if (!b.is_immediate) return {};
      b.uniform = combined(*b.uniform, *b.uniform,
                           [](auto bits, auto) { return std::int64_t{1} << (bits & 31); });
    }
    const bool is_wide = instruction.has("wide") || instruction.modifiers.back().ends_with("64");
    IndexFacts result = product(std::move(a), std::move(b), is_wide);
    return opcode == "mad" ? sum(result, operand(instruction, 3), false) : result;
  }

  using Place = std::pair<std::string, std::int64_t>;

  Shared& shared_;
  const Function& function_;
  std::function<IndexFacts(std::size_t, std::int64_t)> arguments_;
  std::map<Place, std::vector<const Instruction*>> assignments_;
  std::map<Place, IndexFacts> known_;
  std::map<const Instruction*, std::unique_ptr<IndexWalk>> callees_;
};

/// A constant is more often a tile's size or a block's share than a row's length.
bool could_be_row(const Step& step, std::uint64_t length, const model::Launch& launch) {
  const model::Dim3 block = launch.block;
  if (step.length.has_argument) return length > (block.y > 1 ? 1 : most_channels - 1);
  if (block.y == 1 && launch.grid.y == 1)
    return length > 16 && length % block.x != 0 && (!step.is_per_block || length > block.x);
  if (launch.grid.count() == 1) return length > 1;
  return !step.is_per_block && length > 2 && length != block.x && length != block.y &&
         length != block.count();
}

/// Rows that don't fill their buffer are believed only of a launch that is a plane itself.
bool may_leave_a_rest(const Step& step, std::uint64_t length, const model::Launch& launch) {
  const bool spans_a_row = (length + launch.block.x - 1) / launch.block.x == launch.grid.x;
  return launch.block.y > 1 && (step.length.has_argument || spans_a_row);
}

/// Lower is likelier: full rows, then an argument, then the shortest argument or the squarest
/// shape.
auto rank_of(const Step& step, std::uint64_t length, std::uint64_t elements) {
  const double size = std::log2(static_cast<double>(length));
  return std::tuple(elements % length != 0, length <= most_channels, !step.length.has_argument,
                    step.length.has_argument
                        ? size
                        : std::abs(size - (std::log2(static_cast<double>(elements)) / 2)));
}

/// The parameter that the step is made of, if the row is just that long.
std::string parameter_with(const Step& step, std::uint64_t length, const model::Program& program,
                           const model::Launch& launch, Arguments arguments) {
  const auto& parameters = program.kernels[launch.kernel].parameters;
  const auto found = std::ranges::find(parameters, step.length.parameter, &model::Parameter::name);
  if (found == parameters.end()) return "";
  const auto index = static_cast<std::size_t>(found - parameters.begin());
  const auto size = static_cast<unsigned>(std::min<std::size_t>(arguments[index].size(), 8));
  return bytes_of_argument(arguments, index, 0, size) == length ? found->name : "";
}

}  // namespace

RowLengths::RowLengths(const Image& image, model::Id kernel) : program_(image.program) {
  IndexWalk::Shared shared{image, program_.kernels[kernel], steps_};
  const Function* function = image.module.function(shared.kernel.symbol);
  if (function != nullptr && shared.kernel.declared.known())
    IndexWalk(shared, *function, {}).visit_accesses();
}

void RowLengths::add_to(model::Launch& launch, Arguments arguments) const {
  for (model::Buffer& buffer : launch.buffers) {
    const model::Id type = element_type(program_, buffer);
    if (buffer.row_length != 0 || type == model::no_id || program_.types[type].size == 0 ||
        program_.types[buffer.type].element != type)
      continue;
    const std::int64_t stride = program_.types[type].size;
    const std::uint64_t elements = buffer.size / stride;
    const Step* best = nullptr;
    for (const auto& [base, steps] : steps_) {
      if (base.variable.empty()
              ? bytes_of_argument(arguments, base.parameter, base.offset, 8) != buffer.address
              : base.variable != buffer.name)
        continue;
      for (const Step& step : steps) {
        const std::int64_t bytes = step.length.value(launch, arguments);
        const auto length = static_cast<std::uint64_t>(bytes / stride);
        if (bytes <= 0 || bytes % stride != 0 || length >= elements ||
            !could_be_row(step, length, launch) ||
            (elements % length != 0 && !may_leave_a_rest(step, length, launch)) ||
            (best != nullptr &&
             rank_of(*best, buffer.row_length, elements) <= rank_of(step, length, elements)))
          continue;
        best = &step;
        buffer.row_length = length;
      }
    }
    if (best != nullptr)
      buffer.row_parameter = parameter_with(*best, buffer.row_length, program_, launch, arguments);
  }
}

}  // namespace smemlab::ptx
