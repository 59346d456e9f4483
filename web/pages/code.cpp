#include "pages/code.h"

#include "projector/code_markup.h"

namespace smemlab::web {
namespace {

// The characters that the style sheet's cards hold on a screen 1,280 pixels wide.
constexpr std::size_t card_columns = 46;
constexpr std::size_t wide_card_columns = 64;

}  // namespace

std::string listing(const source::Version& file) { return code_markup(source::all_rows(file), ""); }

bool needs_wide_card(const presentation::Code& code) {
  return presentation::columns_wanted(code) > card_columns;
}

std::string excerpt(const presentation::Code& code, bool on_wide_card, std::size_t rows) {
  if (code.empty()) return {};
  return code_markup(
      presentation::rows_of(code, on_wide_card ? wide_card_columns : card_columns, rows),
      on_wide_card ? "excerpt wide" : "excerpt");
}

std::string excerpt(const source::Version& file, std::size_t rows) {
  return code_markup(source::excerpt(file, file, card_columns, rows), "excerpt");
}

}  // namespace smemlab::web
