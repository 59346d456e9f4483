#pragma once

#include <memory>
#include <vector>

#include "scene/views.h"

/// How a view is drawn on a slide, where it must read from the back of a hall.
namespace smemlab::presentation {

/// One of the pictures of a side, which stand one above the other.
struct Figure {
  const scene::ViewInfo* view = nullptr;
  float share = 1;  ///< of the side's height
};

/// The view, below whatever it means little without.
std::vector<Figure> figures_of(std::string_view view);

/// By how much a slide enlarges the view, so that its smallest text is as large as the rest.
float enlargement_of(const scene::ViewInfo& view);

/// Without the controls that belong to the debugger.
std::unique_ptr<scene::View> make_plain_view(const scene::ViewInfo& view);

}  // namespace smemlab::presentation
