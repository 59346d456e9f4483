#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "ptx/link.h"
#include "sim/memory.h"

namespace smemlab::sim {

/// Device code whose global and constant variables are in memory, for as long as this lives.
class LoadedImage {
 public:
  using Variables = std::unordered_map<std::string, const Allocation*>;

  /// It takes over the `restored` variables, which are in `memory` with their values.
  LoadedImage(std::shared_ptr<const ptx::Image> image, Memory& memory,
              const Variables& restored = {});
  ~LoadedImage();
  LoadedImage(const LoadedImage&) = delete;
  LoadedImage& operator=(const LoadedImage&) = delete;

  [[nodiscard]] const ptx::Module& module() const { return image_->module; }
  [[nodiscard]] const model::Program& program() const { return image_->program; }

  /// One more than the highest array that the code tags a pointer with.
  [[nodiscard]] model::Id origins() const { return origins_; }

  // Null if there is none.
  [[nodiscard]] const Allocation* variable(const std::string& name) const;
  [[nodiscard]] const ptx::Function* function(const std::string& name) const;
  [[nodiscard]] const ptx::Function* function_at(Address address) const;

  /// Of a variable or a function.
  [[nodiscard]] std::optional<Address> address(const std::string& name) const;

 private:
  void place(const ptx::Variable& variable);
  void relocate(const ptx::Variable& variable, bool is_restored);

  std::shared_ptr<const ptx::Image> image_;
  Memory& memory_;
  Variables variables_;
  std::unordered_map<std::string, std::size_t> functions_;
  model::Id origins_ = 0;
};

}  // namespace smemlab::sim
