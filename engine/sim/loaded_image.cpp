#include "sim/loaded_image.h"

#include <algorithm>
#include <cstring>

namespace smemlab::sim {
namespace {

constexpr Address function_spacing = 16;

}  // namespace

LoadedImage::LoadedImage(std::shared_ptr<const ptx::Image> image, Memory& memory,
                         const Variables& restored)
    : image_(std::move(image)), memory_(memory), variables_(restored) {
  for (const ptx::Variable& variable : module().variables) place(variable);
  for (std::size_t index = 0; index < module().functions.size(); ++index) {
    const ptx::Function& function = module().functions[index];
    functions_.emplace(function.name, index);
    for (const ptx::Variable& variable : function.variables) place(variable);
    for (const ptx::Instruction& instruction : function.body) {
      if (instruction.origin != model::no_id) origins_ = std::max(origins_, instruction.origin + 1);
    }
  }
  for (const ptx::Variable& variable : module().variables)
    relocate(variable, restored.contains(variable.name));
}

LoadedImage::~LoadedImage() {
  for (const auto& [name, allocation] : variables_) {
    memory_.free(allocation->address, allocation->kind);
  }
}

void LoadedImage::place(const ptx::Variable& variable) {
  const bool constant = variable.space == ptx::Space::constant;
  if (!constant && variable.space != ptx::Space::global) return;
  if (variable.linkage == "extern" || variables_.contains(variable.name)) return;
  const Allocation& allocation =
      memory_.allocate(std::max<std::uint64_t>(variable.size(), variable.initial.size()),
                       constant ? Allocation::Kind::constant : Allocation::Kind::global);
  std::ranges::copy(variable.initial, allocation.bytes);
  variables_.emplace(variable.name, &allocation);
}

void LoadedImage::relocate(const ptx::Variable& variable, bool is_restored) {
  const Allocation* allocation = this->variable(variable.name);
  if (allocation == nullptr) return;
  for (const ptx::Relocation& relocation : variable.relocations) {
    const Address value = address(relocation.symbol).value_or(0) + relocation.addend;
    const auto place = memory_.bytes(allocation->address + relocation.offset, sizeof value);
    Address held = 0;
    std::memcpy(&held, place.data(), sizeof held);
    // Data keeps its addresses in a saved launch, but a GPU's functions lie elsewhere.
    if (is_restored && (function(relocation.symbol) == nullptr || function_at(held) != nullptr))
      continue;
    std::memcpy(place.data(), &value, sizeof value);
  }
}

const Allocation* LoadedImage::variable(const std::string& name) const {
  const auto found = variables_.find(name);
  return found == variables_.end() ? nullptr : found->second;
}

const ptx::Function* LoadedImage::function(const std::string& name) const {
  const auto found = functions_.find(name);
  return found == functions_.end() ? nullptr : &module().functions[found->second];
}

const ptx::Function* LoadedImage::function_at(Address address) const {
  const Address index = (address - functions_start) / function_spacing;
  const bool valid = address % function_spacing == 0 && index < module().functions.size();
  return valid ? &module().functions[index] : nullptr;
}

std::optional<Address> LoadedImage::address(const std::string& name) const {
  if (const Allocation* allocation = variable(name)) return allocation->address;
  const auto found = functions_.find(name);
  if (found == functions_.end()) return std::nullopt;
  return functions_start + (found->second * function_spacing);
}

}  // namespace smemlab::sim
