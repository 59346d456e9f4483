#include "presentation/figures.h"

namespace smemlab::presentation {

std::vector<Figure> figures_of(std::string_view view) {
  const scene::ViewInfo& own = scene::view_named(view);
  if (!own.traits.of_selected_cell) return {{&own}};
  return {{&scene::view_named("memory"), 0.45F}, {&own, 0.55F}};
}

float enlargement_of(const scene::ViewInfo& view) {
  return view.traits.has_large_text ? 1 : scene::text_size / scene::small_size;
}

std::unique_ptr<scene::View> make_plain_view(const scene::ViewInfo& view) {
  std::unique_ptr<scene::View> made = view.make();
  made->set_plain(true);
  return made;
}

}  // namespace smemlab::presentation
