#include "formula/terms.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "model/half.h"

namespace smemlab::formula {

void Term::place_at(model::Location place) {
  const bool fits = place.line < (1U << 20) && place.file < (1U << 12) - 1;
  line = fits ? place.line : 0;
  file = fits ? place.file + 1 : 0;
}

long double Term::number(Kind as) const {
  const unsigned spare = 64 - (8 * size);
  if (as == Kind::signed_int) return static_cast<std::int64_t>(bits << spare) >> spare;
  if (as == Kind::unsigned_int) return bits;
  if (size == sizeof(double)) return std::bit_cast<double>(bits);
  if (size == sizeof(float)) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  if (as == Kind::floating) return model::half_value(bits);
  return std::bit_cast<float>(static_cast<std::uint32_t>(bits << 16));
}

std::string Term::text(Kind as) const {
  const long double value = number(as);
  if (std::isnan(value)) return "NaN";
  return as >= Kind::floating ? fmt::format("{:.6g}", value) : fmt::format("{:.0f}", value);
}

std::uint32_t TermGraph::add_name(std::string_view name) {
  const auto known = std::ranges::find(names_, name);
  if (known != names_.end()) return known - names_.begin();
  names_.emplace_back(name);
  return names_.size() - 1;
}

TermId TermGraph::part(TermId whole, unsigned offset, unsigned size) {
  while (terms_[whole].op == Operator::packed) {
    const Term& outer = terms_[whole];
    const unsigned end = outer.detail + terms_[outer.operands[1]].size;
    if (offset >= outer.detail && offset + size <= end) {
      offset -= outer.detail;
      whole = outer.operands[1];
    } else if (offset >= end || offset + size <= outer.detail) {
      whole = outer.operands[0];
    } else {
      break;
    }
  }
  Term term = terms_[whole];
  if (whole == 0 || (offset == 0 && size >= term.size)) return whole;
  if (offset >= term.size) return 0;
  term.size = std::min(size, term.size - offset);
  term.bits = low_bytes(term.bits >> (8 * offset), term.size);
  if (term.op == Operator::stored) term.operands[0] = part(term.operands[0], offset, term.size);
  if (term.op == Operator::element || term.op == Operator::argument) {
    term.operands[1] += offset;
  } else if (term.op == Operator::stored || term.op == Operator::unwritten) {
    term.operands[2] += offset;
  } else if (term.links() != 0) {
    term.op = Operator::part;
    term.kind = term.is_float() ? Kind::unsigned_int : term.kind;
    term.operands = {whole};
    term.detail = offset;
  }
  return add(term);
}

TermId TermGraph::packed(TermId base, TermId field, unsigned offset, unsigned size) {
  const Term upper = terms_[field];
  if (offset == 0 && upper.size >= size) return field;
  // A `double` goes through a shuffle as two halves, and comes together again.
  if (offset != 0 && offset + upper.size == size) {
    const Term lower = terms_[part(base, 0, offset)];
    const bool are_halves =
        lower.op == upper.op && lower.size == offset && lower.operands[0] == upper.operands[0];
    if (are_halves && upper.op == Operator::part && lower.detail == 0 && upper.detail == offset)
      return part(upper.operands[0], 0, size);
    if (are_halves && upper.op == Operator::element &&
        lower.operands[1] + offset == upper.operands[1]) {
      Term joined = lower;
      joined.size = size;
      joined.bits |= upper.bits << (8 * offset);
      return add(joined);
    }
  }
  const std::uint64_t replaced = low_bytes(~std::uint64_t{0}, upper.size) << (8 * offset);
  return add(
      {.bits = low_bytes((terms_[base].bits & ~replaced) | (upper.bits << (8 * offset)), size),
       .operands = {base, field},
       .detail = offset,
       .op = Operator::packed,
       .size = static_cast<std::uint8_t>(size)});
}

void TermGraph::forget_arguments(TermId first) {
  for (Term& term : std::span(terms_).subspan(first)) {
    if (term.op == Operator::argument) term.op = Operator::number;
  }
}

std::vector<bool> TermGraph::reached_from(std::span<const TermId> roots) const {
  std::vector<bool> reached(size());
  for (const TermId root : roots) reached[root] = true;
  for (TermId id = size(); id-- > 1;) {
    for (unsigned link = 0; reached[id] && link < terms_[id].links(); ++link)
      reached[terms_[id].operands[link]] = true;
  }
  reached[0] = false;
  return reached;
}

void TermGraph::copy_from(const TermGraph& other, std::span<TermId> roots, std::size_t most,
                          const AddElement& add_element) {
  std::vector<TermId> copies(other.size());  // at first, 1 for each that is needed
  for (const TermId root : roots) copies[root] = 1;
  TermId first_whole = other.size();
  for (std::size_t count = 0; first_whole > 1 && count < most;) {
    const Term& term = other[--first_whole];
    if (copies[first_whole] == 0) continue;
    ++count;
    for (unsigned link = 0; link < term.links(); ++link) copies[term.operands[link]] = 1;
  }
  copies[0] = 0;
  for (TermId id = 1; id < other.size(); ++id) {
    if (copies[id] == 0) continue;
    Term term = other[id];
    if (id < first_whole && term.links() != 0) term.op = Operator::earlier;
    for (unsigned link = 0; link < term.links(); ++link)
      term.operands[link] = copies[term.operands[link]];
    if (term.op >= Operator::infix) term.detail = add_name(other.name_of(term));
    copies[id] = term.op == Operator::element && add_element ? add_element(term) : add(term);
  }
  for (TermId& root : roots) root = copies[root];
}

}  // namespace smemlab::formula
