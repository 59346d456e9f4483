#pragma once

#include <string>
#include <vector>

#include "clang/compile.h"
#include "clang/ir/module.h"
#include "ptx/module.h"

namespace smemlab::clang {

/// The key of `DeviceCode::texts` for a path that Clang gives; empty for any other file.
std::string users_path(const DeviceCode& code, std::string_view seen);

/// Tells where in the user's files a piece of debug info stands.
class Places {
 public:
  Places(const ir::Module& module, const DeviceCode& code);

  /// Of a location, a scope or a variable. Its file and line are 0 outside the user's files.
  [[nodiscard]] ptx::Position of(const std::string& key) const;

  /// The paths, of which the first is file 1.
  [[nodiscard]] const std::vector<std::string>& files() const { return files_; }

 private:
  const ir::Module& module_;
  std::vector<std::string> files_;
  std::map<std::string, std::uint32_t> numbers_;  ///< by the key of a `DIFile`
};

}  // namespace smemlab::clang
