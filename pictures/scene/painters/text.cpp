#include "scene/painters/text.h"

#include <map>

#include "support/text.h"

namespace smemlab::scene {
namespace {

constexpr Point character_size{8, 16};

std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> characters;
  for (std::size_t first = 0, end = 1; end <= text.size(); ++end) {
    if (end < text.size() && continues_character(text[end])) continue;
    characters.push_back(text.substr(first, end - first));
    first = end;
  }
  return characters;
}

float width_in_characters(std::string_view text, Font /*font*/, float /*size*/) {
  return character_size.x *
         static_cast<float>(text.size() - std::ranges::count_if(text, continues_character));
}

/// By row and column.
using Characters = std::map<int, std::map<int, std::string>>;

void paint_characters(const Shapes& shapes, Point offset, Box clip, Characters& page) {
  for (const Shape& shape : shapes) {
    if (const auto* group = std::get_if<Group>(&shape)) {
      paint_characters(*group->shapes, {offset.x + group->offset.x, offset.y + group->offset.y},
                       group->clip.moved(offset).within(clip), page);
    }
    const auto* text = std::get_if<Text>(&shape);
    if (text == nullptr) continue;
    // Half of a number would pass for another number.
    const Box box = text->box.moved(offset);
    if (!clip.contains(box.centre()) || box.min.x < clip.min.x - 1 || box.max.x > clip.max.x + 1)
      continue;
    const std::string marked = text->mark == 0 ? text->text : text->text + text->mark;
    auto column = static_cast<int>(std::round(box.min.x / character_size.x));
    for (const std::string_view character : characters_of(marked)) {
      page[static_cast<int>(box.centre().y / character_size.y)][column++] = character;
    }
  }
}

}  // namespace

const Medium text_medium{width_in_characters, character_size};

std::vector<std::string> to_text(const Scene& scene) {
  Characters page;
  paint_characters(scene.shapes, {}, {{}, scene.size}, page);
  std::vector<std::string> lines;
  for (const auto& [row, characters] : page) {
    std::string& line = lines.emplace_back();
    int next = 0;
    for (const auto& [column, character] : characters) {
      line.append(std::max(column - std::exchange(next, column + 1), 0), ' ').append(character);
    }
  }
  return lines;
}

std::vector<std::string> text_picture(View& view, replay::Player& player, std::size_t side,
                                      std::size_t columns) {
  constexpr float most_lines = 64;
  const Scene scene = lay_out(
      view, player, Theme(), text_medium,
      {character_size.x * static_cast<float>(columns), character_size.y * most_lines}, side);
  std::vector<std::string> lines = to_text(scene);
  if (scene.overflow != Point{})
    lines.emplace_back("(not all of it fits here: the window shows the rest)");
  return lines;
}

}  // namespace smemlab::scene
