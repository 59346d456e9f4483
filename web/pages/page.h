#pragma once

#include <string>

/// The frame of a page. A `title` is text; the other strings are markup.
namespace smemlab::web {

struct Page {
  std::string title;
  std::string body;
  std::string album;       ///< `Album::packed`; empty for a page without pictures
  std::string attributes;  ///< of the `body` element, for the script
  bool in_course = false;
};

/// The whole file, with its style and its script.
std::string whole_page(const Page& page);

/// What the reader sees at a time.
std::string section(const std::string& title, const std::string& text, const std::string& stages,
                    const std::string& attributes = {});

/// ` data-NAME="VALUE"`, where the value is text.
std::string attribute(std::string_view name, std::string_view value);

/// Cards side by side. The attribute "film" names their pictures, and "secret-film" those to show
/// until the reader has answered.
std::string stages(const std::string& cards, const std::string& attributes = {});

}  // namespace smemlab::web
