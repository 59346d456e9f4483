#include "sim/follow/term_memory.h"

#include <algorithm>

namespace smemlab::sim {

void TermMemory::store(std::uint64_t address, unsigned size, formula::TermId term) {
  Byte* first = &pages_[address / page_size][address % page_size];
  for (unsigned byte = 0; byte < size && (address % page_size) + byte < page_size; ++byte)
    first[byte] = {term, static_cast<std::uint8_t>(byte), true};
}

bool TermMemory::has(std::uint64_t address, unsigned size) const {
  const auto page = pages_.find(address / page_size);
  return page != pages_.end() &&
         std::ranges::any_of(std::span(page->second).subspan(address % page_size, size),
                             &Byte::is_stored);
}

formula::TermId TermMemory::load(
    formula::TermGraph& graph, std::uint64_t address, unsigned size, std::uint64_t bits,
    const std::function<formula::TermId(unsigned, unsigned)>& unknown) const {
  const auto page = pages_.find(address / page_size);
  if (page == pages_.end() || address % size != 0) return unknown(0, size);
  const Byte* bytes = &page->second[address % page_size];
  formula::TermId whole = 0;
  for (unsigned first = 0, end = 1; first < size; first = end++) {
    const Byte head = bytes[first];
    while (end < size && bytes[end].term == head.term && bytes[end].is_stored == head.is_stored &&
           (head.term == 0 || bytes[end].offset == head.offset + end - first))
      ++end;
    const unsigned count = end - first;
    formula::TermId piece =
        head.is_stored ? graph.part(head.term, head.offset, count) : unknown(first, count);
    const std::uint64_t own = formula::low_bytes(bits >> (8 * first), count);
    // An asynchronous copy that has not landed, say, leaves other bits there.
    if (graph[piece].bits != formula::low_bytes(own, graph[piece].size)) piece = 0;
    if (count == size) return piece;
    if (piece == 0) piece = graph.add({.bits = own, .size = static_cast<std::uint8_t>(count)});
    whole = first == 0 ? piece : graph.packed(whole, piece, first, end);
  }
  return whole;
}

}  // namespace smemlab::sim
