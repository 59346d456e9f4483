#include "sim/follow/source_sets.h"

#include <algorithm>

namespace smemlab::sim {
namespace {

// A set's number is the start of its kind plus its index, since no list's length is known yet.
constexpr SourceSets::Set sets_of_a_kind = 1U << 26;
constexpr SourceSets::Set first_constant_set = sets_of_a_kind;
constexpr SourceSets::Set first_slice_set = 2 * sets_of_a_kind;
constexpr SourceSets::Set first_join_set = 3 * sets_of_a_kind;

template <typename Item>
std::uint32_t append_to(std::vector<Item>& list, const Item& item) {
  list.push_back(item);
  return static_cast<std::uint32_t>(list.size() - 1);
}

}  // namespace

SourceSets::Set SourceSets::add(const model::ConstantLoad& load) {
  return first_constant_set + append_to(replay_.constant_loads, load);
}

SourceSets::Set SourceSets::slice(Set load, unsigned offset, unsigned size) {
  model::Slice part{0, static_cast<std::uint16_t>(offset), static_cast<std::uint16_t>(size)};
  if (load >= first_slice_set) {
    part.load = replay_.slices[load - first_slice_set].load;
    part.offset += replay_.slices[load - first_slice_set].offset;
  } else {
    part.load = load < first_constant_set ? load - 1
                                          : replay_.value_from.size() + load - first_constant_set;
  }
  return first_slice_set + append_to(replay_.slices, part);
}

SourceSets::Set SourceSets::join(Set one, Set other) {
  const auto [older, newer] = std::minmax(one, other);
  if (older == 0 || older == newer) return newer;
  if (newer >= first_join_set &&
      std::ranges::count(replay_.joins[newer - first_join_set], older) != 0)
    return newer;
  return first_join_set + append_to(replay_.joins, {older, newer});
}

SourceSets::Set SourceSets::whole(WordSources word) {
  if (word.is_mixed == 0) return word.set;
  Set all = 0;
  for (const WordSources byte : mixtures_[word.set]) all = join(all, byte.set);
  return all;
}

WordSources SourceSets::mixed(const Mixture& bytes) {
  if (bytes[0].copied == 0 && std::ranges::count(bytes, bytes[0]) == std::ssize(bytes))
    return bytes[0];
  return {.set = append_to(mixtures_, bytes), .is_mixed = 1};
}

WordSources SourceSets::bytes_of(WordSources word, unsigned offset, unsigned size) {
  if (word.is_mixed != 0 && size < 4) {
    if (size == 1) return mixtures_[word.set][offset];
    Mixture bytes{};
    std::copy_n(mixtures_[word.set].begin() + offset, std::min(size, 4 - offset), bytes.begin());
    return mixed(bytes);
  }
  if (word.copied == 0 || (offset == 0 && size >= word.copied)) return word;
  if (offset >= word.copied) return {.set = word.set};  // its sign
  const unsigned kept = std::min(size, word.copied - offset);
  return {.set = slice(word.set, offset, kept), .copied = kept};
}

WordSources SourceSets::replaced(WordSources word, unsigned offset, unsigned size,
                                 WordSources with) {
  if (size >= 4) return with;
  Mixture bytes;
  for (unsigned byte = 0; byte < bytes.size(); ++byte) {
    bytes[byte] = byte >= offset && byte < offset + size ? bytes_of(with, byte - offset, 1)
                                                         : bytes_of(word, byte, 1);
  }
  return mixed(bytes);
}

void SourceSets::renumber() {
  const std::array<std::size_t, 4> firsts{0, replay_.value_from.size() + 1, replay_.first_slice(),
                                          replay_.first_join()};
  const auto settle = [&](model::SourceSet& set) {
    set = firsts[set / sets_of_a_kind] + (set % sets_of_a_kind);
  };
  std::ranges::for_each(replay_.value_from, settle);
  std::ranges::for_each(replay_.address_from, settle);
  for (auto& pair : replay_.joins) std::ranges::for_each(pair, settle);
  std::ranges::for_each(replay_.parts, settle, &model::StoredPart::from);
  std::ranges::for_each(replay_.turns, settle, &model::Turn::condition_from);
  std::ranges::for_each(replay_.constant_loads, settle, &model::ConstantLoad::address_from);
}

}  // namespace smemlab::sim
