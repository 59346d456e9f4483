#include "scene/views/output/value_tip.h"

namespace smemlab::scene {

std::string value_tip(const replay::Output& output, std::size_t side, std::size_t index) {
  if (index >= output.buffers[side]->size()) return {};
  std::string text = output.buffers[side]->describe(index);
  if (output.differs(index, index + 1)) {
    const replay::Buffer& other = *output.buffers[1 - side];
    text += "\nOther side: " + (index < other.size() ? other.describe(index) : "absent");
  }
  return text;
}

}  // namespace smemlab::scene
