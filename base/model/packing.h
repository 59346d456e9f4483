#pragma once

#include <bit>
#include <cstring>
#include <string>
#include <string_view>

#include "model/trace.h"
#include "support/error.h"

/// The parts of the trace format that are raw little-endian bytes.
namespace smemlab::model {

static_assert(std::endian::native == std::endian::little);

inline Error damaged(std::string_view what) {
  return Error{"the trace is damaged: " + std::string(what)};
}

template <typename... Numbers>
void put(std::string& bytes, const Numbers&... numbers) {
  (bytes.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
}

/// Removes and returns the first `size` bytes.
inline std::string_view take(std::string_view& bytes, std::uint64_t size) {
  if (size > bytes.size()) throw damaged("a chunk ends early");
  const std::string_view first = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return first;
}

template <typename... Numbers>
void get(std::string_view& bytes, Numbers&... numbers) {
  (std::memcpy(static_cast<void*>(&numbers), take(bytes, sizeof numbers).data(), sizeof numbers),
   ...);
}

std::string pack_block(const Block& block);
Block unpack_block(std::string_view bytes);

}  // namespace smemlab::model
