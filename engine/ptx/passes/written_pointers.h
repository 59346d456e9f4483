#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "ptx/module.h"

namespace smemlab::ptx {

/// Finds the parameters through which a module's functions write. It follows each store's address
/// back through arithmetic and calls, and gives up at a pointer that was loaded or returned.
class WrittenPointers {
 public:
  using Pointers = std::set<model::KernelTraits::Pointer>;

  explicit WrittenPointers(const Module& module) : module_(module) {}

  /// Nothing if it may write through any other pointer than these, or than a variable's address.
  const std::optional<Pointers>& of(const Function& function);

 private:
  std::optional<Pointers> find(const Function& function);

  const Module& module_;
  std::map<const Function*, std::optional<Pointers>> known_;
};

}  // namespace smemlab::ptx
