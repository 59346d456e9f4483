#include "runtime/core/code.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "model/values.h"
#include "runtime/core/require.h"

namespace smemlab::runtime {
namespace {

std::uint64_t static_shared_bytes(const model::Program& program, const model::Kernel& kernel) {
  std::uint64_t end = 0;
  for (const model::Id id : kernel.arrays) {
    const model::SharedArray& array = program.arrays[id];
    if (array.dynamic) continue;
    end = ((end + array.alignment - 1) / array.alignment * array.alignment) + array.size;
  }
  return end;
}

std::vector<Kernel::Pointer> pointers_of(const model::Program& program, const model::Kernel& kernel,
                                         const std::vector<std::uint64_t>& sizes) {
  std::vector<Kernel::Pointer> pointers;
  for (std::size_t at = 0; at < std::min(kernel.parameters.size(), sizes.size()); ++at) {
    const model::Parameter& parameter = kernel.parameters[at];
    if (parameter.type == model::no_id) continue;
    for (const model::Field& field : model::fields(program, parameter.type)) {
      const model::Type& type = program.types[field.type];
      if (type.kind != model::Type::Kind::pointer || field.offset + sizeof(Address) > sizes[at]) {
        continue;
      }
      pointers.push_back({at, field.offset, parameter.name + field.path, field.type});
    }
  }
  return pointers;
}

}  // namespace

Code::Code(std::shared_ptr<const ptx::Image> image, device::Device& device, Memory& memory,
           Reporter& reporter)
    : image_(std::move(image)), device_(device), memory_(memory), reporter_(reporter) {
  device_.load(image_);
}

void Code::load() {
  if (!std::exchange(loaded_, true)) device_.load(image_);
  if (std::exchange(placed_, true)) return;
  add_regions();
  for (const ptx::Variable& variable : image_->managed) place_managed(variable);
}

void Code::name_region(const std::string& symbol, Address address) {
  const auto source = image_->symbol_variables.find(symbol);
  if (source == image_->symbol_variables.end() || reporter_.host_checks() == nullptr) return;
  const model::Variable& declared = image_->program.variables[source->second];
  reporter_.host_checks()->regions().name_variable({address, declared.name, declared.type});
}

void Code::add_regions() {
  check::HostChecks* checks = reporter_.host_checks();
  const auto add = [&](const ptx::Variable& variable) {
    const bool constant = variable.space == ptx::Space::constant;
    const auto place = constant || variable.space == ptx::Space::global
                           ? device_.symbol(variable.name)
                           : std::nullopt;
    if (!place) return;
    regions_[place->address] = {variable.name, place->size, constant};
    if (checks == nullptr) return;
    checks->regions().add({Allocation::Kind::symbol, place->address, place->size, 0, constant});
    const bool holds_address =
        std::ranges::count(image_->managed, variable.name, &ptx::Variable::name) != 0;
    if (!holds_address) name_region(variable.name, place->address);
  };
  std::ranges::for_each(image_->module.variables, add);
  for (const ptx::Function& function : image_->module.functions)
    std::ranges::for_each(function.variables, add);
}

void Code::place_managed(const ptx::Variable& variable) {
  void*& bytes = managed_[variable.name];
  if (bytes == nullptr)
    bytes = pointer_to(memory_.allocate(Allocation::Kind::managed, variable.size()));
  const Address address = address_of(bytes);
  memory_.find(address)->is_variable = true;
  std::memset(bytes, 0, variable.size());
  std::ranges::copy(variable.initial, static_cast<std::uint8_t*>(bytes));
  device_.write(locate(variable.name).address,
                {reinterpret_cast<const std::uint8_t*>(&address), sizeof address});
  name_region(variable.name, address);
}

void Code::reset() {
  if (check::HostChecks* checks = reporter_.host_checks()) {
    checks->observe({model::HostEvent::Kind::wait_device});
    for (const auto& [start, variable] : regions_) {
      if (check::ElementWatch* watch = reporter_.element_watch())
        watch->freed(start, checks->regions().around(start)->size);
      checks->regions().remove(start);
    }
  }
  regions_.clear();
  grid_workspace_ = 0;
  placed_ = false;
  loaded_ = false;  // most programs reset the device last, and need not wait for a load
  kernels_.clear();
}

void Code::set_grid_workspace(bool is_cooperative) {
  constexpr std::uint64_t bytes = 8;
  if (is_cooperative && grid_workspace_ == 0) {
    grid_workspace_ = memory_.allocate_unrecorded(Allocation::Kind::device, bytes);
    if (check::HostChecks* checks = reporter_.host_checks())
      checks->regions().around(grid_workspace_)->all_written = true;
  }
  if (is_cooperative) memory_.write(grid_workspace_, std::array<std::uint8_t, bytes>{});
  const Address address = is_cooperative ? grid_workspace_ : 0;
  device_.write(locate(ptx::grid_workspace).address,
                {reinterpret_cast<const std::uint8_t*>(&address), sizeof address});
}

std::string Code::symbol_at(Address start) const {
  const auto found = regions_.find(start);
  return found == regions_.end() ? "" : found->second.symbol;
}

void** Code::add_unit() { return &units_.emplace_back(reinterpret_cast<void*>(units_.size())); }

std::string Code::linked_name(void** unit, const std::string& symbol) const {
  const auto& renamed = image_->renamed.at(address_of(*unit));
  const auto found = renamed.find(symbol);
  return found == renamed.end() ? symbol : found->second;
}

void Code::add_kernel(void** unit, const void* host_function, const std::string& symbol) {
  kernel_symbols_.emplace(host_function, linked_name(unit, symbol));
}

void Code::add_variable(void** unit, const void* host_variable, const std::string& symbol) {
  variable_symbols_.emplace(host_variable, linked_name(unit, symbol));
  memory_.variable_stand_ins.insert(address_of(host_variable));
}

device::Symbol Code::locate(const std::string& symbol) {
  load();
  const auto found = device_.symbol(symbol);
  require(found.has_value(), cudaErrorInvalidSymbol, "the device code does not define `{}`",
          symbol);
  return *found;
}

void* Code::add_managed(void** unit, const std::string& symbol) {
  const std::string name = linked_name(unit, symbol);
  locate(name);
  void* bytes = managed_.at(name);
  variable_symbols_.emplace(bytes, name);
  return bytes;
}

Kernel Code::describe(const std::string& symbol) const {
  const model::Program& program = image_->program;
  const auto source = std::ranges::find(program.kernels, symbol, &model::Kernel::symbol);
  const ptx::Function* function = image_->module.function(symbol);
  require(source != program.kernels.end() && function != nullptr, cudaErrorInvalidDeviceFunction,
          "the device code does not define `{}`", symbol);

  Kernel kernel{.id = static_cast<model::Id>(source - program.kernels.begin()),
                .name = source->name,
                .symbol = symbol,
                .traits = source->traits,
                .static_bytes = static_shared_bytes(program, *source)};
  for (const ptx::Variable& parameter : function->parameters) {
    kernel.parameter_sizes.push_back(parameter.size());
  }
  kernel.pointers = pointers_of(program, *source, kernel.parameter_sizes);
  const std::uint64_t shared = device_.attribute(cudaDevAttrMaxSharedMemoryPerBlock).value();
  kernel.dynamic_limit = shared - std::min(shared, kernel.static_bytes);
  kernel.thread_limit = device_.attribute(cudaDevAttrMaxThreadsPerBlock).value();
  if (const auto bounds = function->directives.find("maxntid");
      bounds != function->directives.end()) {
    kernel.has_launch_bounds = true;
    kernel.thread_limit = std::min(kernel.thread_limit,
                                   std::reduce(bounds->second.begin(), bounds->second.end(),
                                               std::uint64_t{1}, std::multiplies<std::uint64_t>{}));
  }
  return kernel;
}

Kernel& Code::kernel(const void* host_function) {
  if (const auto known = kernels_.find(host_function); known != kernels_.end())
    return known->second;
  const auto symbol = kernel_symbols_.find(host_function);
  require(symbol != kernel_symbols_.end(), cudaErrorInvalidDeviceFunction,
          "the function is not a kernel");
  load();
  return kernels_.emplace(host_function, describe(symbol->second)).first->second;
}

const Allocation& Code::variable(const void* host_variable) {
  const auto symbol = variable_symbols_.find(host_variable);
  require(symbol != variable_symbols_.end(), cudaErrorInvalidSymbol,
          "the symbol is not a `__device__` or `__constant__` variable: pass the variable itself, "
          "not its address or its name in quotes");
  const device::Symbol place = locate(symbol->second);
  if (managed_.contains(symbol->second)) return *memory_.find(address_of(host_variable));
  Allocation allocation{Allocation::Kind::symbol, place.address, place.size, symbol->second};
  if (const auto source = image_->symbol_variables.find(symbol->second);
      source != image_->symbol_variables.end()) {
    const model::Variable& declared = image_->program.variables[source->second];
    allocation.name = declared.name;
    allocation.element_type = model::element_type(image_->program, declared.type);
  }
  memory_.adopt(allocation);
  reporter_.record(
      {.kind = model::ScriptCall::Kind::variable, .to = place.address, .name = symbol->second});
  return *memory_.find(place.address);
}

}  // namespace smemlab::runtime
