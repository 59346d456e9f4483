#include "pages/page.h"

#include <fmt/format.h>

#include "pages/edition.h"
#include "pages/markup.h"
#include "support/files.h"
#include "support/folders.h"

namespace smemlab::web {
namespace {

bool is_html(std::string_view start) {
  const std::string text = lower_case(trim(normalise_text(start)));
  return text.starts_with("<!doctype html") || text.starts_with("<html");
}

}  // namespace

const FileKind page_file{"an HTML page", ".html", is_html};

std::string whole_page(const Page& page) {
  const std::filesystem::path folder = share_folder() / "web";
  return fmt::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{0}</title>
<style>{1}</style></head>
<body{2}><header>{3}<h1>{0}</h1></header>
<noscript><p>The pictures need JavaScript.</p></noscript>
<main>
{4}</main>
<script id="album" type="application/octet-stream">{5}</script>
<script>{6}</script></body></html>
)",
                     escape_markup(page.title), read_file(folder / "style.css"), page.attributes,
                     page.in_course ? R"(<a href="index.html">&lsaquo; Lessons</a>)" : "",
                     page.body, page.album, read_file(folder / "main.js"));
}

std::string section(const std::string& title, const std::string& text, const std::string& stages,
                    const std::string& attributes) {
  return fmt::format(
      "<section{}><div class=\"text card\"><h2>{}</h2>\n{}</div>\n<div "
      "class=\"show\">{}</div></section>\n",
      attributes, escape_markup(title), text, stages);
}

std::string attribute(std::string_view name, std::string_view value) {
  return fmt::format(R"( data-{}="{}")", name, escape_markup(value));
}

std::string stages(const std::string& cards, const std::string& attributes) {
  return fmt::format("<div class=\"stages\"{}>{}</div>", attributes, cards);
}

}  // namespace smemlab::web
