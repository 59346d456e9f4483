#pragma once

#include <map>
#include <set>
#include <string>

#include "ptx/module.h"

namespace smemlab::ptx {

/// Which of a module's functions and variables name which.
class Reach {
 public:
  explicit Reach(const Module& module);

  /// A function, and all that it may call or name. A call through a pointer may lead to any
  /// function whose address is taken.
  [[nodiscard]] std::set<std::string> from(const std::string& function) const;

  [[nodiscard]] bool calls_through_pointers() const;

  /// Whether `ptxas` can't know how deep a stack gets: there is recursion, or a call through a
  /// pointer.
  [[nodiscard]] bool has_unbounded_calls() const;

 private:
  void add_uses(const Function& function, const Instruction& instruction);
  void add_address(const std::string& user, const std::string& symbol);

  std::map<std::string, std::set<std::string>> uses_;
  std::set<std::string> device_functions_;
};

}  // namespace smemlab::ptx
