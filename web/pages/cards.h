#pragma once

#include <string>

#include "replay/side.h"

/// A card shows one run. A `title` is text; the other strings are markup.
namespace smemlab::web {

/// A card without a picture.
std::string card(const std::string& title, const std::string& outcome, const std::string& body);

/// With a place for each of `figures` pictures, which a film fills, above `sources`.
std::string run_card(const std::string& title, const replay::Side& side, std::size_t figures,
                     const std::string& sources);

std::string error_card(const std::string& title, const std::string& error);

}  // namespace smemlab::web
