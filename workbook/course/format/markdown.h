#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "course/format/mistakes.h"
#include "course/rich_text.h"

namespace smemlab::course {

/// The inside of a ```scene fence.
struct SceneFence {
  std::string text;
  std::uint32_t line = 0;  ///< of its first line
};

/// A heading, and what follows it up to the next one.
struct Section {
  int level = 0;  ///< 0 for what comes before the first heading
  std::string title;
  std::uint32_t line = 0;
  RichText text;
  std::vector<SceneFence> scenes;
};

/// `text` starts on `first_line` of the lesson file. The first section is always of level 0.
std::vector<Section> parse_markdown(std::string_view text, std::uint32_t first_line,
                                    Mistakes& mistakes, const std::filesystem::path& folder = {});

}  // namespace smemlab::course
