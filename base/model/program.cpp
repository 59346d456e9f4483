#include "model/program.h"

namespace smemlab::model {

std::vector<Site> Program::stack(Id site, CallPath path) const {
  std::vector<Site> frames;
  if (site != no_id && sites[site].location.known()) frames.push_back(sites[site]);
  for (; (path & max_calls) != 0; path >>= call_bits)
    frames.push_back(calls[(path & max_calls) - 1]);
  return frames;
}

Location Program::locate(Id site, CallPath path) const {
  if (site != no_id && sites[site].location.known()) return sites[site].location;
  return (path & max_calls) == 0 ? Location{} : calls[(path & max_calls) - 1].location;
}

}  // namespace smemlab::model
