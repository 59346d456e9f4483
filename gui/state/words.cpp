#include "gui/state/words.h"

#include <iomanip>
#include <sstream>

namespace smemlab::gui {

std::string join_words(std::span<const std::string> words) {
  std::ostringstream text;
  for (const std::string& word : words) {
    if (&word != words.data()) text << ' ';
    const bool is_plain =
        !word.empty() && word[0] != '"' && word.find_first_of(" \t\n\v\f\r") == std::string::npos;
    is_plain ? text << word : text << std::quoted(word);
  }
  return text.str();
}

std::vector<std::string> split_words(const std::string& text) {
  std::istringstream stream(text + " ");
  std::vector<std::string> words;
  for (std::string word; stream >> std::quoted(word);) words.push_back(word);
  return words;
}

}  // namespace smemlab::gui
