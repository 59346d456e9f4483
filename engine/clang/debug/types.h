#pragma once

#include <map>
#include <string>
#include <vector>

#include "clang/ir/module.h"
#include "ptx/debug/entries.h"

namespace smemlab::clang {

/// Appends an entry as the last child of `parent`, and gives its index.
model::Id add_entry(std::vector<ptx::Entry>& entries, model::Id parent, ptx::Entry entry);

/// Of a type or a function, as nvcc writes it: "Stack<float,4>".
std::string name_of(const ir::Node& node);

/// Makes the entries of types, each when it is first needed, below entry 0.
class TypeEntries {
 public:
  TypeEntries(const ir::Module& module, std::vector<ptx::Entry>& entries)
      : module_(module), entries_(entries) {}

  /// `no_id` for `void`.
  model::Id of(const std::string& key);

 private:
  void add_part(model::Id whole, const ir::Node& part);

  const ir::Module& module_;
  std::vector<ptx::Entry>& entries_;
  std::map<std::string, model::Id> made_;
};

}  // namespace smemlab::clang
