#include "toolchain/private_arrays.h"

#include <algorithm>

#include "support/text.h"

namespace smemlab::toolchain {

std::string without_shared(std::string_view source) {
  constexpr std::string_view shared = "__shared__";
  std::string text;
  for (const std::string_view original : split_lines(source)) {
    std::string line(original);
    for (std::size_t at = line.find(shared); at != std::string::npos;) {
      const std::size_t first = line.find_last_of(";{}", at) + 1;
      const std::size_t end = line.find_first_of(";/", at);
      const std::string_view statement = original.substr(first, end - first);
      const bool external = statement.find("extern ") != std::string_view::npos;
      for (const std::string_view word : {shared, std::string_view("static ")}) {
        const std::size_t found = statement.find(word);
        if (external || found == std::string_view::npos) continue;
        std::fill_n(&line[first + found], word.size(), ' ');
      }
      at = line.find(shared, end);
    }
    text += line + '\n';
  }
  return text;
}

}  // namespace smemlab::toolchain
