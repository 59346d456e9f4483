#pragma once

#include <set>
#include <string>

#include "clang/ir/module.h"

namespace smemlab::clang {

/// Which pointers of a function may lead to shared memory: all but those that it computes from a
/// kernel's parameters, from its stack or from variables elsewhere.
class SharedPointers {
 public:
  SharedPointers(const ir::Module& module, const ir::Function& function);

  [[nodiscard]] bool contains(const ir::Value& pointer) const;

 private:
  /// `variables` are the `alloca`s whose contents are followed.
  void follow(const ir::Instruction& instruction, const std::map<std::string, bool>& variables);

  const ir::Module& module_;
  std::set<std::string> names_;  ///< and those of the variables that may hold one
};

}  // namespace smemlab::clang
