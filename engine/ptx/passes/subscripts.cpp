// `tile[0][17]` stays inside `tile[16][16]`, so its address shows nothing wrong. A debug build adds
// each subscript times its stride to the array's address, and the subscripts are read from there.
// `((int*)tile)[17]` compiles to the same and is right, so the source has the last word.
#include "source/subscripts.h"

#include <utility>

#include "model/values.h"
#include "ptx/instructions.h"
#include "ptx/passes/flow.h"
#include "ptx/passes/passes.h"

namespace smemlab::ptx {
namespace {

constexpr std::size_t most_dimensions = 4;

Operand literal(std::int64_t value) { return {Operand::Kind::integer, "", value}; }

struct DeclaredArray {
  std::string name;
  model::Id type = model::no_id;
  model::Space space = model::Space::shared;
  model::Id id = model::no_id;  ///< see `Mark::array`
};

/// An address, as an array's own plus a constant plus multiples of registers.
struct Sum {
  DeclaredArray array;
  std::int64_t constant = 0;
  std::map<std::int64_t, Operand> by_stride;
};

class SubscriptMarker {
 public:
  SubscriptMarker(Function& function, const Declaration* declaration, Image& image,
                  const std::map<std::string, DeclaredArray>& symbols,
                  std::span<const source::Tokens> tokens)
      : function_(function),
        declaration_(declaration),
        program_(image.program),
        symbols_(symbols),
        tokens_(tokens),
        writers_(find_writers(function)) {}

  void run() {
    Insertions insertions;
    for (std::size_t at = 0; at < function_.body.size(); ++at) {
      const Instruction& access = function_.body[at];
      const Operand* address = accessed_address(access);
      if (address == nullptr || !access.guard.empty()) continue;
      place_ = program_.sites[access.site].location;
      if (!place_.known()) continue;
      if (const auto sum = sum_of(*address)) {
        if (auto test = test_of(*sum, access); !test.empty()) insertions[at] = std::move(test);
      }
    }
    insert(function_, insertions);
  }

 private:
  [[nodiscard]] const Instruction* writer(const Operand& operand) const {
    const auto found = writers_.find(operand.name);
    if (found == writers_.end() || found->second.size() != 1) return nullptr;
    return &function_.body[found->second[0]];
  }

  /// The array on the stack that the access's line names, and that starts at `offset`.
  [[nodiscard]] std::optional<DeclaredArray> local_at(std::int64_t offset) const {
    if (declaration_ == nullptr) return std::nullopt;
    for (const Region& region : declaration_->regions) {
      for (const Local& local : region.locals) {
        const model::Variable& variable = program_.variables[local.variable];
        const bool starts_there = std::ranges::any_of(local.bindings, [&](const Binding& binding) {
          return binding.storage.starts_with("__local_depot") && binding.offset == offset;
        });
        // The brackets of a declaration are no subscripts, and its initialiser runs through all
        // rows.
        if (starts_there && variable.declared != place_ &&
            tokens_[place_.file].mentions(place_.line, variable.name)) {
          return DeclaredArray{variable.name, variable.type, model::Space::local, local.variable};
        }
      }
    }
    return std::nullopt;
  }

  /// The array whose address an instruction takes.
  [[nodiscard]] std::optional<DeclaredArray> array_of(const Instruction* taking) const {
    if (taking->opcode == "add" && taking->operands[1].name == "%SP")
      return local_at(taking->operands[2].value);
    if (taking->opcode != "cvta") return std::nullopt;
    for (unsigned step = 0; step < 3 && taking != nullptr && taking->operands.size() == 2; ++step) {
      const Operand& from = taking->operands[1];
      const auto found = symbols_.find(from.name);
      if (found != symbols_.end() && from.value == 0) return found->second;
      taking = writer(from);
    }
    return std::nullopt;
  }

  bool add_term(Sum& sum, const Operand& term) const {
    if (term.kind == Operand::Kind::integer) {
      sum.constant += term.value;
      return true;
    }
    const Instruction* product = writer(term);
    if (product == nullptr || !is_one_of(product->opcode, {"shl", "mul"}) || product->has("wide") ||
        product->operands[2].kind != Operand::Kind::integer) {
      return sum.by_stride.emplace(1, term).second;
    }
    const std::int64_t by = product->operands[2].value;
    return sum.by_stride
        .emplace(product->opcode == "mul" ? by : std::int64_t{1} << (by & 63), product->operands[1])
        .second;
  }

  /// Follows additions on the access's own line: one on another line made a pointer.
  [[nodiscard]] std::optional<Sum> sum_of(const Operand& address) const {
    Sum sum{.constant = address.value};
    const Instruction* step = writer(address);
    for (unsigned steps = 0; step != nullptr && steps <= 2 * most_dimensions; ++steps) {
      if (auto array = array_of(step)) {
        sum.array = std::move(*array);
        return sum;
      }
      if (step->opcode != "add" || program_.sites[step->site].location != place_ ||
          !add_term(sum, step->operands[2])) {
        break;
      }
      step = writer(step->operands[1]);
    }
    return std::nullopt;
  }

  /// A dimension's subscript, and its count; 0 where the declaration gives none.
  using Subscripts = std::vector<std::pair<Operand, std::uint32_t>>;

  /// Empty where they can't be told. Constant subscripts are folded into one number: the source's
  /// own digits are believed if they explain it, and otherwise only the innermost may be too large.
  [[nodiscard]] Subscripts subscripts_of(Sum sum) const {
    std::vector<std::pair<std::int64_t, std::uint32_t>> dimensions;
    for (model::Id type = sum.array.type;
         type != model::no_id && program_.types[type].kind == model::Type::Kind::array;
         type = program_.types[type].element) {
      const model::Id element = program_.types[type].element;
      if (element == model::no_id || program_.types[element].size == 0) return {};
      dimensions.emplace_back(program_.types[element].size, program_.types[type].count);
    }
    if (dimensions.empty() || dimensions.size() > most_dimensions ||
        std::ranges::adjacent_find(dimensions, {}, [](auto each) { return each.first; }) !=
            dimensions.end()) {
      return {};
    }
    const auto uses = source::full_subscripts(tokens_[place_.file], place_.line, sum.array.name,
                                              dimensions.size());
    if (uses.empty()) return {};

    const auto with = [&](const source::Subscripts& written) -> Subscripts {
      Subscripts all;
      std::int64_t rest = sum.constant;
      std::size_t variables = 0;
      for (const auto& [stride, count] : dimensions) {
        const auto term = sum.by_stride.find(stride);
        if (term != sum.by_stride.end()) {
          all.emplace_back(term->second, count);
          ++variables;
          continue;
        }
        const std::int64_t value =
            written.empty() ? rest / stride : written[all.size()].value_or(rest / stride);
        all.emplace_back(literal(value), count);
        rest -= value * stride;
      }
      // What is left over selects a member of the element, or a part of a split access.
      const std::int64_t element = dimensions.back().first;
      const auto outer_terms =
          std::distance(sum.by_stride.lower_bound(element), sum.by_stride.end());
      return rest >= 0 && rest < element && std::cmp_equal(variables, outer_terms) ? all
                                                                                   : Subscripts{};
    };
    return uses.size() == 1 ? with(uses[0]) : with({});
  }

  /// The register of 32 bits that a subscript was made from, if it has the same value wherever that
  /// is used.
  [[nodiscard]] Operand before_widening(const Operand& subscript) const {
    const Instruction* cast = writer(subscript);
    const bool widens = cast != nullptr && cast->opcode == "cvt" && cast->modifiers.size() == 2 &&
                        is_one_of(cast->modifiers[1], {"s32", "u32"}) &&
                        writer(cast->operands[1]) != nullptr;
    return widens ? cast->operands[1] : subscript;
  }

  /// The instructions that test the subscripts of an access, and mark it if one is out of range.
  std::vector<Instruction> test_of(const Sum& sum, const Instruction& access) {
    Subscripts subscripts = subscripts_of(sum);
    for (auto& [subscript, count] : subscripts) subscript = before_widening(subscript);
    std::vector<Instruction> code;
    const auto compute = [&](const std::string& type, std::string opcode,
                             std::vector<std::string> modifiers, std::vector<Operand> operands) {
      operands.insert(operands.begin(), add_register(function_, type));
      code.push_back({.opcode = std::move(opcode),
                      .modifiers = std::move(modifiers),
                      .operands = std::move(operands),
                      .site = access.site});
      return code.back().operands[0];
    };
    std::optional<Operand> bad;
    bool always = false;
    // The outermost subscript of a shared array leaves the array, which its address shows.
    const std::size_t first = sum.array.space == model::Space::shared ? 1 : 0;
    for (std::size_t at = first; at < subscripts.size(); ++at) {
      const auto& [subscript, count] = subscripts[at];
      if (count == 0) continue;
      if (subscript.kind == Operand::Kind::integer) {
        always |= subscript.value < 0 || subscript.value >= count;
        continue;
      }
      // The simulator compares 32 bits much faster, and a larger subscript leaves all memory.
      const bool is_wide = find_variable(function_, subscript.name)->size() == 8;
      const Operand low = is_wide ? compute("b32", "cvt", {"u32", "u64"}, {subscript}) : subscript;
      bad = bad ? compute("pred", "setp", {"ge", "or", "u32"}, {low, literal(count), *bad})
                : compute("pred", "setp", {"ge", "u32"}, {low, literal(count)});
    }
    if (!bad && !always) return {};

    Mark mark{model::EventKind::bad_subscript, sum.array.id,
              std::vector(most_dimensions, literal(0))};
    for (std::size_t at = 0; at < subscripts.size(); ++at)
      mark.subscripts[at] = subscripts[at].first;
    program_.sites.push_back(model::Site(program_.sites[access.site]));
    code.push_back({.guard = always ? "" : bad->name,
                    .opcode = "pmevent",
                    .operands = {literal(0)},
                    .site = static_cast<model::Id>(program_.sites.size() - 1),
                    .semantics = {.space = sum.array.space,
                                  .number = static_cast<std::uint8_t>(access.opcode != "ld")},
                    .mark = std::move(mark)});
    return code;
  }

  Function& function_;
  const Declaration* declaration_;
  model::Program& program_;
  const std::map<std::string, DeclaredArray>& symbols_;
  std::span<const source::Tokens> tokens_;
  Writers writers_;
  model::Location place_;  ///< of the access in hand
};

}  // namespace

void mark_subscripts(Image& image, const Declarations& declarations,
                     std::span<const source::Tokens> tokens) {
  const model::Program& program = image.program;
  // An address has room for only so many origins.
  if (program.variables.size() >= 0xFFFF) return;
  std::map<std::string, DeclaredArray> symbols;
  for (const Variable* variable : shared_variables(image.module)) {
    const model::SharedArray& array = program.arrays[variable->array];
    symbols[variable->name] = {array.name, array.type, model::Space::shared, variable->array};
  }
  for (const Variable& variable : image.module.variables) {
    const auto source = image.symbol_variables.find(variable.name);
    if (source == image.symbol_variables.end()) continue;
    const model::Variable& declared = program.variables[source->second];
    symbols[variable.name] = {
        declared.name, declared.type,
        variable.space == Space::constant ? model::Space::constant : model::Space::global,
        source->second};
  }
  for (Function& function : image.module.functions) {
    const auto declared = declarations.find(function.name);
    SubscriptMarker(function, declared == declarations.end() ? nullptr : &declared->second, image,
                    symbols, tokens)
        .run();
  }
}

}  // namespace smemlab::ptx
