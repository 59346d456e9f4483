#pragma once

#include <array>
#include <vector>

#include "model/banks.h"
#include "replay/side.h"

namespace smemlab::scene {

/// A warp's access, as the banks serve it.
struct Service {
  model::Position position = 0;  ///< just after it
  model::Wavefronts wavefronts;
  std::array<unsigned, model::warp_size> first_bank{};                 ///< of each lane
  std::vector<std::array<model::LaneMask, model::bank_count>> served;  ///< by wavefront and bank
  model::LaneMask lanes = 0;    ///< those whose access takes place
  model::LaneMask delayed = 0;  ///< those that had to wait for another lane's turn at their bank
};

/// Of the access that leads to a position.
Service serve(const replay::Side& side, model::Position position);

}  // namespace smemlab::scene
