#pragma once

#include <string>
#include <string_view>

namespace smemlab::model {

/// Rewrites the payload of a chunk of format 1 as format 2 has it.
void migrate_from_format_1(std::string_view tag, std::string& payload);

}  // namespace smemlab::model
