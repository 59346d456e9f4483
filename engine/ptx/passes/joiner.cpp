#include "ptx/passes/joiner.h"

#include <algorithm>

#include "ptx/instructions.h"

namespace smemlab::ptx {
namespace {

/// How far an access is moved, at most, in instructions.
constexpr std::size_t max_distance = 256;

std::size_t data_operand(const Instruction& access) { return access.opcode == "ld" ? 0 : 1; }

const std::string& data_register(const Instruction& access) {
  return access.operands[data_operand(access)].name;
}

template <class Part>
bool mentions(const Part& part, const std::string& wanted) {
  bool found = false;
  for_each_name(part, [&](const std::string& name) { found |= name == wanted; });
  return found;
}

}  // namespace

Joiner::Joiner(Function& function, const Addresses& addresses) : function_(function) {
  for (std::size_t i = 0; i < function.body.size(); ++i) addresses_.push_back(addresses.at(i));
}

bool Joiner::is_plain(std::size_t index) const {
  const Instruction& access = function_.body[index];
  if (access.opcode != "ld" && access.opcode != "st") return false;
  if (access.operands.size() != 2 || !access.guard.empty() || access_width(access) == 0)
    return false;
  const std::size_t data = data_operand(access);
  return access.modifiers.size() == (access.has("shared") ? 2 : 1) &&
         access.operands[data].kind == Operand::Kind::name &&
         access.operands[1 - data].kind == Operand::Kind::address;
}

bool Joiner::may_conflict(std::size_t moved, std::size_t other) const {
  const Instruction& access = function_.body[moved];
  const Instruction& passed = function_.body[other];
  const std::string& opcode = passed.opcode;
  if (is_barrier(passed) || opcode == "call" || opcode == "membar" || opcode == "fence")
    return true;
  if (opcode != "ld" && opcode != "st") {
    return std::ranges::count(passed.operands, Operand::Kind::address, &Operand::kind) > 0;
  }
  if (passed.has("param")) return false;
  if (passed.has("volatile") || passed.has("acquire") || passed.has("release")) return true;
  if (opcode == "ld" && access.opcode == "ld") return false;

  const Value& ours = addresses_[moved];
  const Value& theirs = addresses_[other];
  if (ours.terms == theirs.terms) {
    return theirs.constant - ours.constant < access_width(access) ||
           ours.constant - theirs.constant < access_width(passed);
  }
  if (ours.array == nullptr) return true;
  if (theirs.array == nullptr) return theirs.kind != Value::Kind::elsewhere;
  return ours.array == theirs.array || (is_dynamic(*ours.array) && is_dynamic(*theirs.array));
}

bool Joiner::can_move(std::size_t from, std::size_t to) const {
  const Instruction& access = function_.body[from];
  const std::string& data = data_register(access);
  const auto [first, last] = std::minmax(from, to);
  if (last - first > max_distance) return false;
  for (std::size_t i = first; i <= last; ++i) {
    const Instruction& passed = function_.body[i];
    if (i == from || passed.opcode.empty()) continue;
    const bool overwrites = !passed.operands.empty() && mentions(passed.operands[0], data);
    if ((access.opcode == "ld" ? mentions(passed, data) : overwrites) || may_conflict(from, i)) {
      return false;
    }
  }
  return true;
}

// A load into a wider register extends by its type, so there the types must be the same.
bool Joiner::fit_together(std::span<const std::size_t> parts) const {
  const Instruction& first = function_.body[parts[0]];
  const Variable* first_register = find_variable(function_, data_register(first));
  return std::ranges::all_of(parts, [&](std::size_t index) {
    const Instruction& part = function_.body[index];
    const Variable* held = find_variable(function_, data_register(part));
    return first_register != nullptr && held != nullptr && held->size() == first_register->size() &&
           part.has("shared") == first.has("shared") &&
           (held->size() == access_width(part) || part.modifiers == first.modifiers);
  });
}

void Joiner::try_join(std::span<const std::size_t> parts) {
  std::vector<Instruction>& body = function_.body;
  const bool is_load = body[parts[0]].opcode == "ld";
  const std::size_t place = is_load ? std::ranges::min(parts) : std::ranges::max(parts);
  if (!fit_together(parts) ||
      !std::ranges::all_of(parts, [&](std::size_t part) { return can_move(part, place); })) {
    return;
  }
  Instruction joined = body[place];
  const std::size_t data = data_operand(joined);
  const unsigned bits = 8 * access_width(joined);
  joined.operands[data] = {.kind = Operand::Kind::vector};
  for (const std::size_t part : parts) {
    joined.operands[data].parts.push_back(body[part].operands[data]);
    if (body[part].modifiers != joined.modifiers)
      joined.modifiers.back() = 'b' + std::to_string(bits);
    body[part] = {};
  }
  joined.modifiers.insert(joined.modifiers.end() - 1, parts.size() == 4 ? "v4" : "v2");
  std::int64_t& offset = joined.operands[1 - data].value;
  offset = static_cast<std::int64_t>(offset + addresses_[parts[0]].constant -
                                     addresses_[place].constant);
  addresses_[place].constant = addresses_[parts[0]].constant;
  body[place] = std::move(joined);
}

void Joiner::finish() {
  const auto is_gone = [](const Instruction& instruction) { return instruction.opcode.empty(); };
  std::vector<std::size_t> kept_before{0};
  for (const Instruction& instruction : function_.body) {
    kept_before.push_back(kept_before.back() + (is_gone(instruction) ? 0 : 1));
  }
  for (auto& [label, index] : function_.labels) index = kept_before[index];
  std::erase_if(function_.body, is_gone);
}

}  // namespace smemlab::ptx
