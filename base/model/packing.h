#pragma once

#include <algorithm>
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

/// Its count, and then its items as they lie in memory.
template <typename List>
void put_array(std::string& bytes, const List& list) {
  put(bytes, std::uint64_t{list.size()});
  bytes.append(reinterpret_cast<const char*>(list.data()), list.size() * sizeof list[0]);
}

/// No list has more items than bytes are left.
inline std::uint64_t take_count(std::string_view& bytes) {
  std::uint64_t count = 0;
  get(bytes, count);
  if (count > bytes.size()) throw damaged("a chunk ends early");
  return count;
}

template <typename List>
void get_array(std::string_view& bytes, List& list) {
  const std::uint64_t count = take_count(bytes);
  const std::string_view items = take(bytes, count * sizeof list[0]);
  list.resize(count);
  std::ranges::copy(items, reinterpret_cast<char*>(list.data()));
}

std::string pack_block(const Block& block);
Block unpack_block(std::string_view bytes);

}  // namespace smemlab::model
