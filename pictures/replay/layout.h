#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "replay/pointers.h"
#include "replay/region.h"
#include "replay/strays.h"

namespace smemlab::replay {

/// The regions of one block's shared memory, the same at every point of it.
class Layout {
 public:
  /// Regions grow to take in the `strays` that fall near them.
  Layout(const model::Trace& trace, const model::Block& block, std::span<const Stray> strays);

  /// In order of declaration, which unlike their addresses is the same on every engine.
  [[nodiscard]] std::span<const Region> regions() const { return regions_; }
  [[nodiscard]] std::span<const Pointer> pointers() const { return pointers_; }

  [[nodiscard]] const Region* region_at(std::int64_t byte, model::Id origin = model::no_id) const {
    return replay::region_at(regions_, byte, origin);
  }

  /// The region of an array that a stray address is nearest to, or null.
  [[nodiscard]] const Region* region_near(model::MemoryAddress address) const;

  /// "weights[3]", or "byte 96" where no region is near.
  [[nodiscard]] std::string name_of(ByteRange bytes, model::Id origin = model::no_id) const;

  /// The cell that holds a byte, or else the byte alone.
  [[nodiscard]] Cell cell_at(std::int64_t byte, model::Id origin = model::no_id) const;

 private:
  void add_array(const model::Placement& placement);
  void show_strays(std::span<const Stray> strays);

  const model::Program& program_;
  std::vector<Pointer> pointers_;
  std::vector<Region> regions_;
};

}  // namespace smemlab::replay
