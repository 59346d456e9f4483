#pragma once

#include <array>
#include <vector>

#include "analysis/banks.h"
#include "replay/side.h"

namespace smemlab::gui {

/// A warp's access, as the banks serve it.
struct Service {
  trace::Position position = 0;  ///< just after it
  analysis::Wavefronts wavefronts;
  std::array<unsigned, trace::warp_size> first_bank{};                    ///< of each lane
  std::vector<std::array<trace::LaneMask, analysis::bank_count>> served;  ///< by wavefront and bank
  trace::LaneMask lanes = 0;    ///< those whose access takes place
  trace::LaneMask delayed = 0;  ///< those that had to wait for another lane's turn at their bank
};

/// Of the access that leads to a position.
Service serve(const replay::Side& side, trace::Position position);

}  // namespace smemlab::gui
