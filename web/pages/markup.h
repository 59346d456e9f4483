#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "course/rich_text.h"
#include "projector/showing.h"
#include "support/text.h"

/// Every function in `web/` returns markup, in which whatever came from a user is text.
namespace smemlab::web {

std::string base64(std::string_view bytes);

/// A message in which `code` stands in backticks.
std::string message(std::string_view text);

std::string spans(const course::Paragraph& paragraph);
std::string prose(const course::RichText& text);

/// A block that the reader can open and close. It is printed open.
std::string folded(std::string_view summary, std::string_view markup);

/// The same, but it is not printed.
std::string aside(std::string_view summary, std::string_view markup);

}  // namespace smemlab::web
