#pragma once

#include <string>

#include "pages/showings.h"

/// The frame of a page. A `title` is text; the other strings are markup.
namespace smemlab::web {

struct Page {
  std::string title;
  std::string body;
  const Showings* showings = nullptr;
  std::string attributes;  ///< of the `body` element, for the script
  bool in_course = false;
};

/// That a page has, or a server's reply, if it can be done.
inline constexpr std::size_t most_page_bytes = 1'990'000;

/// The whole file, with its style and its scripts. Throws an `Error` if this build has none.
std::string whole_page(const Page& page);

/// What the reader sees at a time.
std::string section(const std::string& title, const std::string& text, const std::string& stages,
                    const std::string& attributes = {});

/// ` data-NAME="VALUE"`, where the value is text.
std::string attribute(std::string_view name, std::string_view value);

/// For the `body` of a static site's page: whether the site has the compiler.
std::string compiler_attribute();

/// Cards side by side. The attribute "showing" names their pictures, and "secret-showing" those to
/// show until the reader has answered.
std::string stages(const std::string& cards, const std::string& attributes = {});

}  // namespace smemlab::web
