#include "gui/panels/text_flow.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace smemlab::gui {
namespace {

using course::Paragraph;
using course::Span;

// In font sizes.
constexpr float line_spacing = 1.3F;
constexpr float paragraph_spacing = 0.55F;

}  // namespace

TextFlow::TextFlow(const Theme& theme, const course::RichText& text, float width)
    : fonts_(theme.fonts()), size_(ImGui::GetFontSize()), width_(width) {
  for (const Paragraph& paragraph : text) {
    const bool is_row = paragraph.kind == Paragraph::Kind::row;
    if (&paragraph != text.data() && (!is_row || (&paragraph - 1)->kind != paragraph.kind))
      at_.y += std::round(size_ * paragraph_spacing);
    if (paragraph.image) {
      const auto across = static_cast<float>(paragraph.image->width);
      const float drawn = std::min(width_, across * size_ / text_size);
      const float bottom =
          at_.y + std::round(static_cast<float>(paragraph.image->height) * drawn / across);
      backdrops_.push_back({&paragraph, {{0, at_.y}, {drawn, bottom}}});
      at_.y = bottom;
    } else {
      is_row ? add_row(paragraph) : add(paragraph);
    }
  }
}

/// Its columns are equally wide.
void TextFlow::add_row(const Paragraph& row) {
  const float whole = width_;
  const float top = at_.y;
  const float pitch = whole / static_cast<float>(row.columns);
  float bottom = top + line_height();
  in_listing_ = false;
  for (unsigned column = 0; column < row.columns; ++column) {
    left_ = std::round(pitch * static_cast<float>(column));
    width_ = left_ + pitch - (size_ / 2);
    at_ = {left_, top};
    word_start_ = pieces_.size();
    for (const Span& span : row.spans) {
      if (span.column == column) add(span);
    }
    bottom = std::max(bottom, at_.y + line_height());
  }
  width_ = whole;
  at_.y = bottom + std::round(size_ / 5);
  backdrops_.push_back({&row, {{0, bottom + 1}, {whole, bottom + 2}}});
}

float TextFlow::line_height() const { return std::round(size_ * line_spacing); }

void TextFlow::add(const Paragraph& paragraph) {
  const float indent = std::round(size_ * 1.2F * static_cast<float>(paragraph.depth));
  const float top = at_.y;
  in_listing_ = paragraph.kind == Paragraph::Kind::code;
  const float padding = in_listing_ ? std::round(size_ * 0.3F) : 0;
  left_ = indent + (paragraph.kind == Paragraph::Kind::text ? 0 : std::round(size_ * 0.6F));
  at_ = {left_, top + padding};
  if (!paragraph.marker.empty()) {
    pieces_.push_back({paragraph.marker,
                       nullptr,
                       fonts_.text,
                       size_in(fonts_.text),
                       {indent - (size_ * 1.1F), at_.y}});
  }
  word_start_ = pieces_.size();
  for (const Span& span : paragraph.spans) add(span);
  at_.y += line_height() + padding;
  if (paragraph.kind != Paragraph::Kind::text) {
    backdrops_.push_back({&paragraph, {{indent, top}, {width_, at_.y}}});
  }
}

void TextFlow::add(const Span& span) {
  ImFont* font = span.italic ? fonts_.italic : fonts_.text;
  if (span.bold) font = fonts_.bold;
  if (span.code || in_listing_) font = span.bold ? fonts_.code_bold : fonts_.code;
  std::string_view rest = span.text;
  while (in_listing_ && rest.ends_with('\n')) rest.remove_suffix(1);
  // A short expression is not broken at its spaces.
  if (span.code && !in_listing_ && !rest.empty() && rest.find('\n') == std::string_view::npos &&
      measure(font, rest) <= 0.8F * (width_ - left_))
    return add_word_part(rest, span, font);
  while (!rest.empty()) {
    const std::size_t length = std::max<std::size_t>(rest.find_first_of(" \n"), 1);
    const std::string_view part = rest.substr(0, length);
    rest.remove_prefix(part.size());
    if (part == "\n") {
      new_line();
    } else if (part == " ") {
      if (at_.x + measure(font, part) <= width_) place(part, span, font);
    } else {
      add_word_part(part, span, font);
      continue;
    }
    word_start_ = pieces_.size();
  }
}

/// A word may have parts in several fonts. It moves to the next line whole, and is broken only
/// if it is longer than a line.
void TextFlow::add_word_part(std::string_view text, const Span& span, ImFont* font) {
  const float start = word_start_ < pieces_.size() ? pieces_[word_start_].at.x : at_.x;
  if (at_.x + measure(font, text) > width_ && start > left_) {
    const float shift = left_ - start;
    at_ = {at_.x + shift, at_.y + line_height()};
    for (std::size_t i = word_start_; i < pieces_.size(); ++i) {
      pieces_[i].at = {pieces_[i].at.x + shift, at_.y};
    }
  }
  while (true) {
    const char* rest = text.data() + text.size();
    font->CalcTextSizeA(size_in(font), std::max(width_ - at_.x + 1, size_), 0, text.data(),
                        text.data() + text.size(), &rest);
    const std::size_t fitting = std::max<std::size_t>(rest - text.data(), 1);
    place(text.substr(0, fitting), span, font);
    text.remove_prefix(fitting);
    if (text.empty()) return;
    new_line();
    word_start_ = pieces_.size();
  }
}

void TextFlow::place(std::string_view text, const Span& span, ImFont* font) {
  const float scale = span.level == 0 ? 1 : 0.75F;
  pieces_.push_back(
      {text, &span, font, size_in(font) * scale, at_, measure(font, text) * scale, in_listing_});
  at_.x += pieces_.back().width;
}

float TextFlow::measure(ImFont* font, std::string_view text) const {
  const float size = size_in(font);
  return font->CalcTextSizeA(size, FLT_MAX, 0, text.data(), text.data() + text.size()).x;
}

/// The code font's letters are smaller than the text font's of the same size.
float TextFlow::size_in(const ImFont* font) const {
  const bool among_words = !in_listing_ && (font == fonts_.code || font == fonts_.code_bold);
  return std::round(size_ * (among_words ? 1.08F : 1));
}

}  // namespace smemlab::gui
