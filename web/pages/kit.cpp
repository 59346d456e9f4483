#include "pages/kit.h"

#include <nlohmann/json.hpp>

#include "course/lesson_outline.h"
#include "model/json.h"
#include "support/files.h"

namespace smemlab::web {

std::string Kit::bytes() const {
  std::string packed;
  nlohmann::json::to_msgpack(
      {{"lesson", outline_of(lesson)}, {"files", files}, {"scripts", to_message_pack(scripts)}},
      packed);
  return packed;
}

Kit Kit::open(std::string_view bytes, const std::filesystem::path& root) {
  const nlohmann::json parts = nlohmann::json::from_msgpack(bytes);
  Kit kit{course::lesson_from_outline(parts.at("lesson")), parts.at("files")};
  from_message_pack(parts.at("scripts").get_ref<const std::string&>(), kit.scripts);
  kit.lesson.root = root;
  for (const auto& [path, text] : kit.files) write_file(root / path, text);
  return kit;
}

}  // namespace smemlab::web
