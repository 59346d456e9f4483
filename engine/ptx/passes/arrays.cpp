#include <algorithm>

#include "model/activity.h"
#include "ptx/debug/types.h"
#include "ptx/instructions.h"
#include "ptx/passes/addresses.h"
#include "ptx/passes/passes.h"
#include "ptx/passes/reach.h"
#include "ptx/passes/written_pointers.h"
#include "support/error.h"
#include "support/text.h"

namespace smemlab::ptx {
namespace {

constexpr std::uint64_t max_array_bytes = 1 << 24;

model::SharedArray describe(const Variable& variable, const Declaration& declaration,
                            std::vector<model::Type>& types) {
  if (variable.size() > max_array_bytes) {
    throw Error("the __shared__ variable " + declaration.name + " has " +
                counted(variable.size(), "byte") + ", far more than any GPU gives a block");
  }
  model::SharedArray array{declaration.name, declaration.type, declaration.declared};
  array.dynamic = is_dynamic(variable);
  array.size = variable.size();
  array.alignment = variable.alignment;
  // The optimiser may have split the variable into pieces, to which its type does not apply.
  if (array.type == model::no_id || (!array.dynamic && types[array.type].size != array.size)) {
    array.type = add_bytes_type(types, array.size);
  }
  return array;
}

void assign_origins(Module& module) {
  const Symbols symbols = find_symbols(module);
  const auto makes_pointer = [](const Instruction& instruction) {
    return instruction.opcode == "cvta" && instruction.has("shared") && !instruction.has("to");
  };
  for (Function& function : module.functions) {
    if (std::ranges::none_of(function.body, makes_pointer)) continue;
    const Addresses addresses(function, symbols);
    for (std::size_t i = 0; i < function.body.size(); ++i) {
      const Variable* variable = addresses.at(i).array;
      if (variable != nullptr && makes_pointer(function.body[i])) {
        function.body[i].origin = variable->array;
      }
    }
  }
}

model::Kernel describe(const Function& function, const Declaration& declaration,
                       std::vector<model::Type>& types) {
  model::Kernel kernel{declaration.name, function.name, declaration.declared,
                       declaration.parameters};
  if (kernel.parameters.size() != function.parameters.size()) {
    kernel.parameters.clear();
    for (const Variable& parameter : function.parameters) {
      kernel.parameters.push_back({"", add_bytes_type(types, parameter.size())});
    }
  }
  return kernel;
}

model::KernelTraits traits_of(const Module& module, const std::set<std::string>& reached) {
  // One kernel may use what another took from the heap.
  model::KernelTraits traits{.has_own_memory = module.function("malloc") != nullptr};
  for (const Function& function : module.functions) {
    if (!reached.contains(function.name)) continue;
    for (const Instruction& instruction : function.body) {
      traits.releases |= instruction.semantics.releases();
      traits.swaps |= instruction.opcode == "atom" && instruction.has("cas");
      traits.has_own_memory |= instruction.opcode == "cvta" && instruction.has("param");
      traits.asks_active_mask |= function.is_users && instruction.opcode == "activemask";
      for_each_name(instruction, [&](const std::string& name) {
        traits.asks_active_mask |=
            function.is_users && name.find("__activemask") != std::string::npos;
        traits.asks_for_grid |= name == grid_workspace;
        traits.reads_clock |= name.starts_with("%clock") || name.starts_with("%globaltimer");
        traits.has_effects |= traits.reads_clock || is_one_of(name, {"vprintf", "malloc", "free"});
      });
    }
  }
  return traits;
}

}  // namespace

void assign_arrays(Image& image, const Declarations& declarations) {
  model::Program& program = image.program;
  std::vector<Variable*> shared = shared_variables(image.module);
  if (shared.size() > model::MemoryAddress::max_arrays) {
    throw Error("the program has " + counted(shared.size(), "__shared__ variable") +
                "; the limit is " + with_commas(model::MemoryAddress::max_arrays));
  }
  std::ranges::stable_sort(shared, {}, [&](const Variable* variable) {
    return declarations.at(variable->name).declared;
  });
  for (Variable* variable : shared) {
    variable->array = program.arrays.size();
    program.arrays.push_back(describe(*variable, declarations.at(variable->name), program.types));
  }
  assign_origins(image.module);

  const Reach reach(image.module);
  WrittenPointers written(image.module);
  for (const Function& function : image.module.functions) {
    if (!function.is_kernel || !function.defined) continue;
    model::Kernel kernel = describe(function, declarations.at(function.name), program.types);
    const std::set<std::string> reached = reach.from(function.name);
    for (const Variable* variable : shared) {
      if (reached.contains(variable->name)) kernel.arrays.push_back(variable->array);
    }
    kernel.traits = traits_of(image.module, reached);
    if (const auto& pointers = written.of(function))
      kernel.traits.writes_through.emplace(pointers->begin(), pointers->end());
    program.kernels.push_back(std::move(kernel));
  }
}

}  // namespace smemlab::ptx
