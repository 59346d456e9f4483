#include "device/unsupported.h"

#include <string_view>

#include "ptx/opcodes.h"

namespace smemlab::device {

bool unsupported_everywhere(const ptx::Instruction& instruction) {
  const ptx::Family family = ptx::classify(instruction).family;
  return family == ptx::Family::unknown || family == ptx::Family::unchecked;
}

bool is_built_in(const ptx::Function& function) {
  const std::string& name = function.name;
  return name == "vprintf" || name == "__assertfail" || name == "malloc" || name == "free";
}

std::string feature_name(const ptx::Instruction& instruction) {
  std::string written = instruction.opcode;
  for (const std::string& modifier : instruction.modifiers) written += "." + modifier;
  const std::string_view feature = ptx::classify(instruction).feature;
  if (feature.empty()) return "the PTX instruction `" + written + "`";
  return std::string(feature) + " (`" + written + "`)";
}

std::string feature_name(const ptx::Function& function) {
  if (function.name.starts_with("cuda") || function.name.starts_with("__cudaCDP")) {
    return "dynamic parallelism or other CUDA calls in device code (`" + function.name + "`)";
  }
  return "calling `" + function.name + "`, which no source file defines";
}

}  // namespace smemlab::device
