#include "pages/page.h"

#include <fmt/format.h>

#include "pages/edition.h"
#include "pages/markup.h"
#include "support/error.h"
#include "support/files.h"
#include "support/folders.h"

namespace smemlab::web {
namespace {

bool is_html(std::string_view start) {
  const std::string text = lower_case(trim(normalise_text(start)));
  return text.starts_with("<!doctype html") || text.starts_with("<html");
}

std::string data_element(std::string_view id, std::string_view base64) {
  return fmt::format("<script id=\"{}\" type=\"application/octet-stream\">{}</script>\n", id,
                     base64);
}

}  // namespace

const FileKind page_file{"an HTML page", ".html", is_html};

void insist_on_pages() {
  if (std::filesystem::exists(share_folder() / "web" / "projector.wasm.zst")) return;
  throw Error(
      "this smemlab was built without web pages: run it as `./smemlab` in its checkout, which adds "
      "them, or build it with -DSMEMLAB_PAGES=ON");
}

std::string whole_page(const Page& page) {
  insist_on_pages();
  const auto part = [](const char* name) { return read_file(share_folder() / "web" / name); };
  std::string text =
      fmt::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{0}</title>
<style>{1}</style></head>
<body{2}><header>{3}<h1>{0}</h1></header>
<noscript><p>Without JavaScript, only the first picture is drawn.</p></noscript>
<main>
{4}</main>
<script>{5}</script>
)",
                  escape_markup(page.title), part("style.css"), page.attributes,
                  page.in_course ? R"(<a href="index.html">&lsaquo; Lessons</a>)" : "", page.body,
                  part("main.js"));
  if (page.showings != nullptr) {
    text += fmt::format("<script>{}</script>\n{}", part("projector.js"),
                        data_element("projector", base64(part("projector.wasm.zst"))));
    text += data_element("showings", page.showings->packed(most_page_bytes -
                                                           std::min(text.size(), most_page_bytes)));
  }
  return text + "</body></html>\n";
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

std::string compiler_attribute() {
  return std::filesystem::exists(share_folder() / "web" / "site" / "compiler")
             ? attribute("compiler", "")
             : "";
}

std::string stages(const std::string& cards, const std::string& attributes) {
  return fmt::format("<div class=\"stages\"{}>{}</div>", attributes, cards);
}

}  // namespace smemlab::web
