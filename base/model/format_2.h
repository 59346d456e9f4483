#pragma once

#include <string>
#include <string_view>

namespace smemlab::model {

/// Rewrites the payload of a chunk of format 2 as format 3 has it.
void migrate_from_format_2(std::string_view tag, std::string& payload);

}  // namespace smemlab::model
