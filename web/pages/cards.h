#pragma once

#include <span>
#include <string>

#include "model/trace.h"
#include "presentation/heading.h"

/// A card shows one run. A `title` is text; the other strings are markup.
namespace smemlab::web {

/// The class of a tone in the style sheet.
std::string_view class_of(presentation::Tone tone);

/// A card without a picture.
std::string card(const std::string& title, const std::string& outcome, const std::string& body);

/// With its origin and `figures`, both of which the script replaces, above `more`.
std::string run_card(const std::string& title, const model::Trace& trace,
                     const std::string& figures, const std::string& more);

std::string error_card(const std::string& title, const std::string& error);

/// With the run's problems, and what it did not check.
std::string findings_markup(const model::Trace& trace,
                            std::span<const model::Finding* const> findings, bool with_remedies);

/// For `stages`: how the cards of a view stand together.
std::string layout_attributes(std::string_view view);

}  // namespace smemlab::web
