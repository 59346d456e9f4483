#include "gui/state/course.h"

#include <algorithm>
#include <utility>

#include "support/error.h"

namespace smemlab::gui {

Course::Course(std::vector<std::filesystem::path> packs)
    : packs_(std::move(packs)),
      stamp_(course::pack_stamp(packs_)),
      catalogue_(std::make_shared<course::Catalogue>(course::load_catalogue(packs_))) {}

std::shared_ptr<const course::Lesson> Course::lesson(const std::string& id) const {
  return {catalogue_, &catalogue_->at(id)};
}

std::string Course::add_pack(const std::filesystem::path& folder) {
  const course::Catalogue pack = course::load_pack(folder);
  if (pack.lessons.empty() && pack.mistakes.empty())
    throw Error(folder.string() + " has no lesson");
  if (std::ranges::count(packs_, folder) == 0) packs_.push_back(folder);
  reload();
  return pack.lessons.empty() ? pack.mistakes[0].lesson : pack.lessons[0].id;
}

bool Course::reload() {
  if (packs_.empty()) return false;
  const std::string now = course::pack_stamp(packs_);
  if (std::exchange(stamp_, now) == now) return false;
  catalogue_ = std::make_shared<course::Catalogue>(course::load_catalogue(packs_));
  return true;
}

}  // namespace smemlab::gui
