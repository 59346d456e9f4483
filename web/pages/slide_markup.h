#pragma once

#include "pages/album.h"
#include "presentation/staging.h"

namespace smemlab::web {

struct SlideMarkup {
  std::string code;
  std::string stages;  ///< a card for each side; empty for a slide without a picture
};

/// Puts the pictures into the album. A slide that keeps secrets gets two films: until they are
/// revealed, and after.
SlideMarkup markup_of(const presentation::Slide& slide, presentation::Staging& staging,
                      Album& album);

}  // namespace smemlab::web
