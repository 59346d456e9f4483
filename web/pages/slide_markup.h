#pragma once

#include "pages/showings.h"
#include "presentation/staging.h"

namespace smemlab::web {

struct SlideMarkup {
  std::string code;
  std::string stages;  ///< a card for each side; empty for a slide without a picture
  bool is_simulated = false;
};

/// A slide that keeps secrets gets two showings: until they are revealed, and after.
SlideMarkup markup_of(const presentation::Slide& slide, presentation::Staging& staging,
                      Showings& showings);

}  // namespace smemlab::web
