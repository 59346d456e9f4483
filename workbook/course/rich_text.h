#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

/// The part of Markdown that lessons use, flattened so that it can be drawn in one pass.
namespace smemlab::course {

struct Span {
  std::string text;  ///< holds "\n" only for a hard line break, or in a code paragraph
  bool bold = false;
  bool italic = false;
  bool code = false;
  std::string link;     ///< an http or https address; else empty
  std::string meaning;  ///< from the glossary, if the text is one of its terms
  int level = 0;        ///< in a formula: 1 for an exponent, -1 for an index
  unsigned column = 0;  ///< in a table's row
};

struct Png {
  std::filesystem::path file;
  std::string bytes;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
};

struct Paragraph {
  enum class Kind : std::uint8_t { text, quote, code, row, image };
  Kind kind = Kind::text;
  unsigned depth = 0;       ///< the number of lists around it
  std::string marker;       ///< "•" or "2." if it starts a list item
  std::vector<Span> spans;  ///< one for `code`; an image's description
  unsigned columns = 0;     ///< of a row
  std::shared_ptr<const Png> image;
  std::uint32_t line = 0;  ///< in `lesson.md`
};

using RichText = std::vector<Paragraph>;

/// The words alone, a paragraph to a line.
std::string plain_text(const RichText& text);

}  // namespace smemlab::course
