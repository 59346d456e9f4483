#include "grading/text_entry.h"

#include <tidy.h>
#include <tidybuffio.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "support/text.h"

namespace smemlab::grading {
namespace {

std::string text_of_node(TidyDoc page, TidyNode node) {
  TidyBuffer buffer{};
  tidyNodeGetValue(page, node, &buffer);
  std::string text(buffer.bp, buffer.bp + buffer.size);
  tidyBufFree(&buffer);
  return text;
}

}  // namespace

std::string code_in_page(const std::string& html) {
  const std::unique_ptr<const _TidyDoc, decltype(&tidyRelease)> page(tidyCreate(), tidyRelease);
  tidySetMessageCallback(page.get(), [](TidyMessage) { return no; });
  tidyOptSetBool(page.get(), TidyDropEmptyParas, no);
  tidyParseString(page.get(), normalise_text(html).c_str());

  struct Visit {
    TidyNode node;  ///< null for the end of a line
    bool is_preformatted;
  };
  std::array<std::string, 2> texts;  // by `is_preformatted`
  for (std::vector<Visit> due{{tidyGetBody(page.get()), false}}; !due.empty();) {
    const auto [node, is_preformatted] = due.back();
    due.pop_back();
    std::string& text = texts.at(is_preformatted ? 1 : 0);
    if (node == nullptr) {
      text += '\n';
      continue;
    }
    if (TidyNode next = tidyGetNext(node)) due.push_back({next, is_preformatted});
    const TidyTagId tag = tidyNodeGetId(node);
    if (tidyNodeIsText(node) == yes) text += text_of_node(page.get(), node);
    // Canvas puts the assignment's and the student's names in a heading.
    if (tag == TidyTag_H1 || tag == TidyTag_SCRIPT || tag == TidyTag_STYLE) continue;
    const bool is_inside = is_preformatted || tag == TidyTag_PRE;
    if (std::ranges::count(std::array{TidyTag_P, TidyTag_BR, TidyTag_DIV, TidyTag_LI, TidyTag_PRE},
                           tag) != 0)
      due.push_back({nullptr, is_inside});
    if (TidyNode child = tidyGetChild(node)) due.push_back({child, is_inside});
  }
  return with_plain_spaces(texts[1].empty() ? texts[0] : texts[1]);
}

}  // namespace smemlab::grading
