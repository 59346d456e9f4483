#pragma once

#include <span>
#include <string>
#include <vector>

/// A list as it stands in one field: spaces part its words, and double quotes hold one together.
namespace smemlab::gui {

std::string join_words(std::span<const std::string> words);
std::vector<std::string> split_words(const std::string& text);

}  // namespace smemlab::gui
