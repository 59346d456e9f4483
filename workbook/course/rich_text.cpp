#include "course/rich_text.h"

namespace smemlab::course {

std::string plain_text(const RichText& text) {
  std::string words;
  for (const Paragraph& paragraph : text) {
    if (!words.empty()) words += '\n';
    unsigned column = 0;
    for (const Span& span : paragraph.spans) {
      for (; column < span.column; ++column) words += " | ";
      words += (span.level > 0 ? "^" : span.level < 0 ? "_" : "") + span.text;
    }
  }
  return words;
}

}  // namespace smemlab::course
