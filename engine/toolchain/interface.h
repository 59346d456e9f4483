#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/script.h"

namespace smemlab::toolchain {

/// What a host program can use of some PTX: its kernels and its variables.
class Interface {
 public:
  explicit Interface(std::string_view ptx);
  explicit Interface(model::Symbols symbols) : symbols_(std::move(symbols)) {}

  /// "flip<float>": NVRTC compiles only the instances that it is asked for.
  [[nodiscard]] std::vector<std::string> template_instances() const;

  [[nodiscard]] const model::Symbols& symbols() const { return symbols_; }

  /// Other device code, made to take the place of this one's: kernels that differ from these only
  /// by qualifiers get our symbols, in each of the builds. Gives the first thing that the first
  /// build then lacks or has in another size, in words.
  [[nodiscard]] std::optional<std::string> fit(std::span<std::string> builds) const;

 private:
  [[nodiscard]] std::optional<std::string> unmet_by(const Interface& offered) const;
  [[nodiscard]] std::map<std::string, std::string> renamings(const Interface& offered) const;

  model::Symbols symbols_;
};

}  // namespace smemlab::toolchain
