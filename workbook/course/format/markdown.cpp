#include "course/format/markdown.h"

#include <cmark-gfm-extension_api.h>
#include <cmark-gfm.h>

#include <memory>
#include <utility>

#include "course/format/maths.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

// Its own header includes a `config.h` that the package leaves out.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace smemlab::course {
namespace {

constexpr unsigned max_nesting = 32;

/// Throws an `Error` unless it is a whole PNG file of a size that can be drawn.
std::shared_ptr<const Png> load_png(const std::filesystem::path& folder, const std::string& name) {
  constexpr std::uint32_t most_pixels = 2048;
  constexpr std::size_t size_at = 16;
  Png png{folder / name};
  std::error_code missing;
  if (name.find_first_of("/\\") != std::string::npos || folder.empty() ||
      std::filesystem::file_size(png.file, missing) > (1 << 20)) {
    throw Error("an image is a PNG file of at most 1 MB, beside lesson.md; `" + name + "` is none");
  }
  png.bytes = read_file(png.file);
  if (!png.bytes.starts_with("\x89PNG") || png.bytes.size() < 2 * size_at ||
      !png.bytes.ends_with("IEND\xAE\x42\x60\x82"))
    throw Error(name + " is not a whole PNG file");
  for (std::size_t at = size_at; at < size_at + 8; ++at) {
    std::uint32_t& length = at < size_at + 4 ? png.width : png.height;
    length = (length << 8) | static_cast<std::uint8_t>(png.bytes[at]);
  }
  if (png.width - 1 >= most_pixels || png.height - 1 >= most_pixels)
    throw Error(name + " is more than 2,048 pixels wide or high");
  return std::make_shared<const Png>(std::move(png));
}

/// Flattens cmark's tree into sections.
class Flattener {
 public:
  Flattener(std::uint32_t first_line, Mistakes& mistakes, std::filesystem::path folder)
      : folder_(std::move(folder)),
        first_line_(first_line),
        mistakes_(mistakes),
        sections_{Section{.line = first_line}} {}

  std::vector<Section> flatten(cmark_node* document) {
    add_blocks(document, {}, 0);
    return std::move(sections_);
  }

 private:
  std::uint32_t line_of(cmark_node* node) const {
    return first_line_ - 1 + static_cast<std::uint32_t>(cmark_node_get_start_line(node));
  }

  bool too_deep(cmark_node* node, unsigned nesting) {
    if (nesting == max_nesting) mistakes_.add(line_of(node), "the Markdown is nested too deeply");
    return nesting == max_nesting;
  }

  void add_blocks(cmark_node* parent, const Paragraph& style, unsigned nesting) {
    if (too_deep(parent, nesting)) return;
    for (cmark_node* node = cmark_node_first_child(parent); node != nullptr;
         node = cmark_node_next(node)) {
      Paragraph paragraph = style;
      paragraph.line = line_of(node);
      add_block(node, std::move(paragraph), nesting + 1);
    }
  }

  void add_block(cmark_node* node, Paragraph paragraph, unsigned nesting) {
    if (std::string_view(cmark_node_get_type_string(node)) == "table")
      return add_rows(node, paragraph, nesting);
    switch (cmark_node_get_type(node)) {
      case CMARK_NODE_HEADING:
        add_spans(node, {}, paragraph, nesting);
        sections_.push_back(
            {cmark_node_get_heading_level(node), plain_text({paragraph}), paragraph.line});
        break;
      case CMARK_NODE_PARAGRAPH:
        if (cmark_node* only = cmark_node_first_child(node);
            cmark_node_get_type(only) == CMARK_NODE_IMAGE && cmark_node_next(only) == nullptr) {
          return add_image(only, std::move(paragraph), nesting);
        }
        add_spans(node, {}, paragraph, nesting);
        set_formulas(paragraph, mistakes_);
        add_paragraph(std::move(paragraph));
        break;
      case CMARK_NODE_CODE_BLOCK:
        add_code(node, std::move(paragraph));
        break;
      case CMARK_NODE_BLOCK_QUOTE:
        paragraph.kind = Paragraph::Kind::quote;
        add_blocks(node, paragraph, nesting);
        break;
      case CMARK_NODE_LIST:
        ++paragraph.depth;
        add_items(node, paragraph, nesting);
        break;
      case CMARK_NODE_HTML_BLOCK:
        if (!std::string_view(cmark_node_get_literal(node)).starts_with("<!--")) {
          mistakes_.add(paragraph.line, "HTML is not drawn; put code in backticks");
        }
        break;
      default:
        break;
    }
  }

  void add_rows(cmark_node* table, const Paragraph& style, unsigned nesting) {
    for (cmark_node* row = cmark_node_first_child(table); row != nullptr;
         row = cmark_node_next(row)) {
      Paragraph paragraph = style;
      paragraph.kind = Paragraph::Kind::row;
      for (cmark_node* cell = cmark_node_first_child(row); cell != nullptr;
           cell = cmark_node_next(cell)) {
        add_spans(cell,
                  {.bold = row == cmark_node_first_child(table), .column = paragraph.columns++},
                  paragraph, nesting);
      }
      set_formulas(paragraph, mistakes_);
      add_paragraph(std::move(paragraph));
    }
  }

  void add_image(cmark_node* node, Paragraph paragraph, unsigned nesting) {
    try {
      paragraph.image = load_png(folder_, cmark_node_get_url(node));
    } catch (const Error& error) {
      return mistakes_.add(paragraph.line, error.what());
    }
    paragraph.kind = Paragraph::Kind::image;
    add_spans(node, {}, paragraph, nesting);
    add_paragraph(std::move(paragraph));
  }

  void add_items(cmark_node* list, const Paragraph& style, unsigned nesting) {
    const bool numbered = cmark_node_get_list_type(list) == CMARK_ORDERED_LIST;
    int number = cmark_node_get_list_start(list);
    for (cmark_node* item = cmark_node_first_child(list); item != nullptr;
         item = cmark_node_next(item)) {
      marker_ = numbered ? std::to_string(number++) + "." : "•";
      add_blocks(item, style, nesting);
    }
    marker_.clear();
  }

  void add_code(cmark_node* node, Paragraph paragraph) {
    std::string code = cmark_node_get_literal(node);
    if (lower_case(cmark_node_get_fence_info(node)) == "scene") {
      sections_.back().scenes.push_back({std::move(code), paragraph.line + 1});
      return;
    }
    if (code.ends_with('\n')) code.pop_back();
    paragraph.kind = Paragraph::Kind::code;
    paragraph.spans.push_back({.text = std::move(code), .code = true});
    add_paragraph(std::move(paragraph));
  }

  void add_paragraph(Paragraph paragraph) {
    paragraph.marker = std::exchange(marker_, {});
    sections_.back().text.push_back(std::move(paragraph));
  }

  void add_spans(cmark_node* parent, const Span& style, Paragraph& paragraph, unsigned nesting) {
    if (too_deep(parent, nesting)) return;
    for (cmark_node* node = cmark_node_first_child(parent); node != nullptr;
         node = cmark_node_next(node)) {
      const cmark_node_type type = cmark_node_get_type(node);
      Span span = style;
      span.bold |= type == CMARK_NODE_STRONG;
      span.italic |= type == CMARK_NODE_EMPH;
      span.code = type == CMARK_NODE_CODE;
      if (type == CMARK_NODE_LINK) span.link = link_of(node, paragraph.line);
      if (type == CMARK_NODE_IMAGE)
        mistakes_.add(paragraph.line, "an image stands in a paragraph of its own");
      if (type == CMARK_NODE_SOFTBREAK) span.text = " ";
      if (type == CMARK_NODE_LINEBREAK) span.text = "\n";
      if (const char* literal = cmark_node_get_literal(node)) span.text = literal;
      if (span.text.empty()) {
        add_spans(node, span, paragraph, nesting + 1);
      } else {
        append(paragraph.spans, std::move(span));
      }
    }
  }

  std::string link_of(cmark_node* node, std::uint32_t line) {
    std::string address = cmark_node_get_url(node);
    if (address.starts_with("https://") || address.starts_with("http://")) return address;
    mistakes_.add(line, "a link must start with https:// or http://; put code in backticks");
    return {};
  }

  static void append(std::vector<Span>& spans, Span span) {
    if (!spans.empty()) {
      Span& last = spans.back();
      if (last.bold == span.bold && last.italic == span.italic && last.code == span.code &&
          last.link == span.link && last.column == span.column) {
        last.text += span.text;
        return;
      }
    }
    spans.push_back(std::move(span));
  }

  std::filesystem::path folder_;
  std::uint32_t first_line_;
  Mistakes& mistakes_;
  std::vector<Section> sections_;
  std::string marker_;  ///< of a list item that has no paragraph yet
};

}  // namespace

std::vector<Section> parse_markdown(std::string_view text, std::uint32_t first_line,
                                    Mistakes& mistakes, const std::filesystem::path& folder) {
  static cmark_syntax_extension* const tables = [] {
    cmark_gfm_core_extensions_ensure_registered();
    return cmark_find_syntax_extension("table");
  }();
  const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(
      cmark_parser_new(CMARK_OPT_VALIDATE_UTF8), cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), tables);
  cmark_parser_feed(parser.get(), text.data(), text.size());
  const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> document(
      cmark_parser_finish(parser.get()), cmark_node_free);
  return Flattener(first_line, mistakes, folder).flatten(document.get());
}

}  // namespace smemlab::course
