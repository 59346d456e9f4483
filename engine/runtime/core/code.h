#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "runtime/core/memory.h"

namespace smemlab::runtime {

/// What the runtime knows of a kernel.
struct Kernel {
  /// A pointer among the parameters, also inside a struct.
  struct Pointer {
    std::size_t parameter = 0;
    std::uint32_t offset = 0;
    std::string name;
    model::Id type = model::no_id;
  };

  model::Id id = model::no_id;
  std::string name;
  std::string symbol;
  model::KernelTraits traits;
  std::vector<std::uint64_t> parameter_sizes;
  std::vector<Pointer> pointers;
  std::uint64_t static_bytes = 0;   ///< of shared memory
  std::uint64_t dynamic_limit = 0;  ///< until the program asks for more
  bool has_own_limit = false;       ///< it has asked
  bool has_launch_bounds = false;
  int carveout = -1;               ///< only given back
  std::uint64_t thread_limit = 0;  ///< the device's, or that of `__launch_bounds__`
};

/// The device code, under the host addresses by which the program names its parts.
class Code {
 public:
  Code(std::shared_ptr<const ptx::Image> image, device::Device& device, Memory& memory,
       Reporter& reporter);

  /// A handle for the next unit: the program registers them in the order of the image's.
  void** add_unit();
  void add_kernel(void** unit, const void* host_function, const std::string& symbol);
  void add_variable(void** unit, const void* host_variable, const std::string& symbol);

  /// Gives the address of a `__managed__` variable, which the host and the device share.
  void* add_managed(void** unit, const std::string& symbol);

  // These throw `device::CudaError` for an address that was not registered.
  Kernel& kernel(const void* host_function);
  const Allocation& variable(const void* host_variable);

  struct Variable {
    std::string symbol;
    std::uint64_t size = 0;
    bool is_constant = false;
  };
  /// Those of the PTX, by their addresses. A `__managed__` one is the constant that points to it.
  [[nodiscard]] const std::map<Address, Variable>& variables() const { return regions_; }

  /// The variable of the PTX that starts there; empty if none does.
  [[nodiscard]] std::string symbol_at(Address start) const;

  /// Gives the next launch the counter behind `grid.sync()`, or none.
  void set_grid_workspace(bool is_cooperative);

  /// Variables get their initial values again, and kernels their default limits.
  void reset();

 private:
  [[nodiscard]] std::string linked_name(void** unit, const std::string& symbol) const;
  [[nodiscard]] Kernel describe(const std::string& symbol) const;
  device::Symbol locate(const std::string& symbol);
  void load();
  void add_regions();
  void place_managed(const ptx::Variable& variable);
  void name_region(const std::string& symbol, Address address);

  std::shared_ptr<const ptx::Image> image_;
  device::Device& device_;
  Memory& memory_;
  Reporter& reporter_;
  Address grid_workspace_ = 0;
  bool loaded_ = true;
  bool placed_ = false;  ///< the variables of the code that is loaded
  std::map<Address, Variable> regions_;
  std::deque<void*> units_;  ///< each holds its own index
  std::map<const void*, std::string> kernel_symbols_;
  std::map<const void*, std::string> variable_symbols_;
  std::map<const void*, Kernel> kernels_;
  std::map<std::string, void*> managed_;
};

}  // namespace smemlab::runtime
