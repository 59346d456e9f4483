#pragma once

#include <nlohmann/json.hpp>

#include "replay/side.h"

namespace smemlab::web {

/// The reads that an access's value is made of, as `Source`s of web/browser/frame.ts. A picture
/// lights them too; the list is for the keyboard, and for those that are out of sight.
nlohmann::json source_list(const replay::Side& side, model::AccessId access);

}  // namespace smemlab::web
