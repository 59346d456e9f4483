#pragma once

#include <functional>

#include "replay/side.h"

namespace smemlab::replay {

struct KeptFate {
  model::ElementFate fate;
  bool is_in_doubt = false;  ///< what was not kept may have written the element later
};

/// The last store to an element among a trace's kept blocks, for a run that did not follow it.
/// `side_of` stands at a block's end. Nothing if no kept block writes the element.
std::optional<KeptFate> kept_fate(const model::Trace& trace, std::string_view name,
                                  const std::function<const Side&(const model::Block&)>& side_of);

}  // namespace smemlab::replay
