#pragma once

#include <string>
#include <string_view>

#include "model/trace.h"

/// The parts of the trace format that are JSON. A missing key keeps its default, and an unknown one
/// is ignored, so keys can be added without a new format version.
namespace smemlab::model {

/// Bytes that are not UTF-8 become U+FFFD. Of a `Trace`, only what no other chunk holds; of a
/// `Readback`, all but its bytes.
template <typename T>
std::string to_json_text(const T& value);

template <typename T>
void from_json_text(std::string_view text, T& value);

// For scripts, whose strings hold any bytes.
template <typename T>
std::string to_message_pack(const T& value);

template <typename T>
void from_message_pack(std::string_view bytes, T& value);

}  // namespace smemlab::model
