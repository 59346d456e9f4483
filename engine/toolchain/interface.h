#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace smemlab::toolchain {

/// What a host program can use of some PTX: its kernels and its variables.
class Interface {
 public:
  explicit Interface(std::string_view ptx);

  /// "flip<float>": NVRTC compiles only the instances that it is asked for.
  [[nodiscard]] std::vector<std::string> template_instances() const;

  /// The first thing in this interface that `offered` lacks or has in another size, in words.
  [[nodiscard]] std::optional<std::string> unmet_by(const Interface& offered) const;

  /// The symbols of `offered` whose kernels differ from these only by qualifiers, and ours for
  /// them.
  [[nodiscard]] std::map<std::string, std::string> renamings(const Interface& offered) const;

 private:
  std::map<std::string, std::vector<std::uint64_t>> kernels_;  ///< with their parameters' sizes
  std::map<std::string, std::uint64_t> variables_;
};

}  // namespace smemlab::toolchain
