#include "course/glossary.h"

#include <algorithm>
#include <set>
#include <utility>

#include "course/format/toml.h"
#include "source/lexer.h"
#include "support/files.h"
#include "support/text.h"

namespace smemlab::course {
namespace {

/// How much of the text's start is the term, or its plural, as a whole word; 0 if none is.
std::size_t term_length(std::string_view text, std::string_view term) {
  if (!text.starts_with(term)) return 0;
  const std::size_t length = term.size() + (text.substr(term.size()).starts_with('s') ? 1 : 0);
  return length < text.size() && source::is_word_byte(text[length]) ? 0 : length;
}

void add_with_terms(Span span, const Glossary& glossary, std::set<std::string>& explained,
                    std::vector<Span>& spans) {
  const std::string text = std::exchange(span.text, {});
  const std::string lower = lower_case(text);
  std::size_t done = 0;
  for (std::size_t at = 0; at < text.size() && !span.code && span.link.empty(); ++at) {
    if (at < done || (at > 0 && source::is_word_byte(text[at - 1]))) continue;
    for (const auto& [term, meaning] :
         glossary | std::views::reverse) {  // "bank conflict" before "bank"
      const std::size_t length = term_length(std::string_view(lower).substr(at), term);
      if (length == 0 || !explained.insert(term).second) continue;
      if (at > done) spans.emplace_back(span).text = text.substr(done, at - done);
      spans.emplace_back(span).text = text.substr(at, length);
      spans.back().meaning = meaning;
      done = at + length;
      break;
    }
  }
  if (done < text.size()) spans.emplace_back(span).text = text.substr(done);
}

void explain_in(RichText& text, const Glossary& glossary) {
  std::set<std::string> explained;
  for (Paragraph& paragraph : text) {
    for (Span& span : std::exchange(paragraph.spans, {}))
      add_with_terms(std::move(span), glossary, explained, paragraph.spans);
  }
}

}  // namespace

void read_glossary(const std::filesystem::path& root, Glossary& glossary,
                   std::vector<Mistake>& mistakes) {
  const std::filesystem::path file = root / "lessons" / "glossary.toml";
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return;
  const Lesson owner{.id = "glossary", .root = root};
  Mistakes own(owner);
  for (const Toml& entry :
       parse_toml(normalise_text(read_file(file)), 1, own).value_or(Toml()).items) {
    if (entry.kind == Toml::Kind::text && !entry.key.empty()) {
      glossary[lower_case(entry.key)] = entry.text;
    } else {
      own.add(entry.line, "a glossary has lines such as: warp = \"32 threads that ...\"");
    }
  }
  for (const Mistake& mistake : own.found()) mistakes.emplace_back(mistake).file = file;
}

void explain_terms(Lesson& lesson, const Glossary& glossary) {
  for (RichText* text : lesson.all_texts()) explain_in(*text, glossary);
}

}  // namespace smemlab::course
