#include "sim/follow/term_follower.h"

#include "ptx/instructions.h"
#include "sim/follow/term_operations.h"
#include "sim/instructions/families.h"
#include "sim/run/barriers.h"

namespace smemlab::sim {
namespace {

using formula::low_bytes;
using formula::Operator;
using formula::Term;

/// Of 32 bytes each. A longer history is cut to its values.
constexpr std::size_t most_live_terms = std::size_t{4} << 20;

std::uint8_t bytes_of(Type type) { return std::max(type.bytes(), 1U); }

}  // namespace

void TermFollower::begin_block(Machine& machine) { blocks_[&machine] = {}; }

model::Location TermFollower::locate(const Machine& machine, const Frame& frame, const Op* op) {
  const model::Program& program = machine.code.image().program();
  const model::Id site = op->source->site;
  if (site < program.sites.size() && program.sites[site].location.known())
    return program.sites[site].location;
  return program.locate(site, frame.path);
}

/// A term holds only while the register has its value, so no op can leave a stale one behind.
TermFollower::Operand TermFollower::read(Frame& frame, Slot slot, LaneMask lanes) {
  Operand operand{.type = slot.type};
  gather(frame.base(), slot, operand.bits);
  const auto* held = slot ? frame.terms.find(shadow_key(slot)) : nullptr;
  for_each_lane(held == nullptr ? 0 : lanes, [&](unsigned lane) {
    const TermId term = graph_.part((*held)[lane], 0, bytes_of(slot.type));
    if (graph_[term].bits == low_bytes(operand.bits[lane], graph_[term].size))
      operand.terms[lane] = term;
  });
  return operand;
}

bool TermFollower::is_data(TermId term) const {
  while (graph_[term].op == Operator::convert) term = graph_[term].operands[0];
  return graph_[term].op != Operator::number && graph_[term].op != Operator::argument;
}

formula::TermId TermFollower::or_number(TermId term, std::uint64_t bits, Type type) {
  if (term != 0) return term;
  return graph_.add(
      {.bits = low_bytes(bits, bytes_of(type)), .kind = kind_of(type), .size = bytes_of(type)});
}

formula::TermId TermFollower::operate(Term term, std::uint64_t bits,
                                      std::span<const TermId> operands, bool on_pairs) {
  const auto half = [&](unsigned offset) {
    for (std::size_t at = 0; at < operands.size(); ++at)
      term.operands.at(at) = on_pairs ? graph_.part(operands[at], offset, 2) : operands[at];
    term.bits = low_bytes(bits >> (8 * offset), term.size);
    return graph_.add(term);
  };
  const TermId low = half(0);
  return on_pairs ? graph_.packed(low, half(2), 2, 4) : low;
}

formula::TermId TermFollower::because(TermId number, TermId reason) {
  Term term = graph_[number];
  term.op = Operator::because;
  term.operands = {number, reason};
  return graph_.add(term);
}

/// A debug build masks each narrow variable that it uses. Zero if this is no such mask.
formula::TermId TermFollower::narrowed(TermId whole, std::uint64_t bits, std::uint64_t mask) {
  if (mask != 0xFF && mask != 0xFFFF) return 0;
  if ((bits & mask) == bits) return whole;
  const u8 size = mask == 0xFF ? 1 : 2;
  const auto is_resized = [&](const Term& term) {
    return (term.op == Operator::convert || (term.op == Operator::part && term.detail == 0)) &&
           term.size >= size && !graph_[term.operands[0]].is_float();
  };
  while (is_resized(graph_[whole])) whole = graph_[whole].operands[0];
  if (graph_[whole].op < Operator::add || graph_[whole].op > Operator::fused) return 0;
  Term cut{.bits = bits & mask, .operands = {whole}, .op = Operator::part, .size = size};
  cut.place_at(graph_[whole].location());
  return graph_.add(cut);
}

const Op* TermFollower::compute(Machine& machine, const Op* op) {
  Frame& frame = *machine.frame;
  const LaneMask lanes = machine.lanes;
  const Slot result = op->slots[0];
  auto count = static_cast<unsigned>(std::ranges::count_if(
      std::span(op->slots).subspan(1), [](Slot slot) { return static_cast<bool>(slot); }));
  const auto inputs = std::span(op->slots).subspan(1, std::min(count, 3U));
  if (!result || op->run == arrive ||
      std::ranges::none_of(inputs, [&](Slot slot) { return frame.terms.has(slot); })) {
    frame.terms.clear(result, lanes);
    return op->run(machine, op);
  }
  std::array<Operand, 3> operands;
  for (std::size_t at = 0; at < inputs.size(); ++at) operands[at] = read(frame, inputs[at], lanes);
  // The decoder keeps a shift's constant in the op.
  if (count == 1 && ptx::is_one_of(op->source->opcode, {"shl", "shr"}) &&
      op->slots[0].width == op->slots[1].width) {
    operands[count].bits.fill(op->immediate);
    operands[count++].type = b32;
  }
  const Op* next = op->run(machine, op);
  const auto [known, is_new] = operations_.try_emplace(op);
  if (is_new) known->second = operation_of(*op, count, graph_);
  Term term = known->second;
  term.place_at(locate(machine, frame, op));
  Row<std::uint64_t> values;
  gather(frame.base(), result, values);
  const bool masks = op->source->opcode == "and";
  Row<TermId> made{};
  for_each_lane(lanes, [&](unsigned lane) {
    const auto own = std::span(operands).first(std::min(count, 3U));
    if (op->flow == Flow::select) {
      made[lane] = operands[operands[2].bits[lane] != 0 ? 0 : 1].terms[lane];
      if (!is_data(made[lane]) && is_data(operands[2].terms[lane])) {
        TermId reason = operands[2].terms[lane];
        if (operands[2].bits[lane] == 0)
          reason = graph_.add({1, {reason}, graph_.add_name("not"), 0, 0, Operator::call, {}, 1});
        made[lane] = because(or_number(made[lane], values[lane], result.type), reason);
      }
      return;
    }
    if (masks && operands[1].terms[lane] == 0) {
      made[lane] =
          narrowed(operands[0].terms[lane], operands[0].bits[lane], operands[1].bits[lane]);
      if (made[lane] != 0) return;
    }
    if (term.op == Operator::convert ? operands[0].terms[lane] == 0
                                     : std::ranges::none_of(own, [&](const Operand& each) {
                                         return is_data(each.terms[lane]);
                                       }))
      return;
    std::array<TermId, 3> terms{};
    for (std::size_t at = 0; at < own.size(); ++at) terms[at] = or_number(own[at], lane);
    made[lane] = operate(term, values[lane], std::span(terms).first(own.size()),
                         result.type.is_pair() && own[0].type.is_pair());
  });
  frame.terms.set(shadow_key(result), made, lanes);
  return next;
}

/// An argument keeps its name until it is computed with other than data: `sum / n`, but not `n -
/// 1`.
const Op* TermFollower::load_argument(Machine& machine, const Op* op) {
  const Op* next = op->run(machine, op);
  const Slot slot = op->slots[0];
  const ptx::Operand& address = op->source->operands[1];
  const auto& parameters = machine.code.entry().parameters;
  const auto index = static_cast<std::uint32_t>(
      std::ranges::find(parameters, address.name, &ptx::Variable::name) - parameters.begin());
  const model::Program& program = machine.code.image().program();
  const auto& declared = machine.code.kernel().parameters;
  Row<TermId> terms{};
  if (index < declared.size() && declared[index].type != model::no_id &&
      program.types[declared[index].type].kind != model::Type::Kind::pointer) {
    const auto offset =
        static_cast<std::uint32_t>(op->immediate - *machine.code.argument_offset(address.name));
    const bool is_signed =
        program.types[declared[index].type].kind == model::Type::Kind::signed_integer;
    terms.fill(graph_.add(
        {.bits = low_bytes(read(*machine.frame, slot, 0).bits[lowest_lane(machine.lanes)],
                           bytes_of(slot.type)),
         .operands = {index, offset, machine.launch.kernel},
         .op = Operator::argument,
         .kind = is_signed ? formula::Kind::signed_int : kind_of(slot.type),
         .size = bytes_of(slot.type)}));
  }
  machine.frame->terms.set(shadow_key(slot), terms, machine.lanes);
  return next;
}

const Op* TermFollower::move_field(Machine& machine, const Op* op) {
  Frame& frame = *machine.frame;
  const Operand whole = read(frame, op->slots[1], machine.lanes);
  const Operand field = read(frame, op->slots[2], machine.lanes);
  const auto offset = static_cast<unsigned>(op->immediate / 8);
  const unsigned size = bytes_of(op->slots[0].type);
  Row<TermId> made{};
  for_each_lane(machine.lanes, [&](unsigned lane) {
    if (op->flow == Flow::extract) {
      made[lane] = graph_.part(whole.terms[lane], offset, size);
    } else if (whole.terms[lane] != 0 || field.terms[lane] != 0) {
      const TermId base = or_number(whole, lane);
      made[lane] = graph_.packed(base, or_number(field, lane), offset, size);
    }
  });
  frame.terms.set(shadow_key(op->slots[0]), made, machine.lanes);
  return op->run(machine, op);
}

const Op* TermFollower::leave_function(Machine& machine, const Op* op, Term function) {
  Frame& caller = *machine.frame->caller;
  const Op* site = machine.frame->call;
  const Call& call = caller.routine->calls[site->immediate];
  const LaneMask lanes = machine.lanes;
  const Type type = function.size == sizeof(double)  ? f64
                    : function.size == sizeof(float) ? f32
                                                     : f16;
  std::vector<Operand> arguments;
  arguments.reserve(call.arguments.size());
  for (const Slot slot : call.arguments) arguments.push_back(read(caller, slot.as(type), lanes));
  const Op* next = op->run(machine, op);
  if (call.results.empty() || arguments.size() > function.operands.size()) return next;
  function.place_at(locate(machine, caller, site));
  const Operand result = read(caller, call.results[0].as(type), 0);
  Row<TermId> made{};
  for_each_lane(lanes, [&](unsigned lane) {
    if (std::ranges::none_of(arguments,
                             [&](const Operand& each) { return is_data(each.terms[lane]); }))
      return;
    std::vector<TermId> terms;
    terms.reserve(arguments.size());
    for (const Operand& each : arguments) terms.push_back(or_number(each, lane));
    made[lane] = operate(function, result.bits[lane], terms, false);
  });
  caller.terms.set(shadow_key(call.results[0]), made, lanes);
  return next;
}

void TermFollower::pass(Frame& to, Slot slot, Frame& from, Slot value, LaneMask lanes) {
  const auto [function, is_new] = functions_.try_emplace(to.routine);
  if (is_new) function->second = function_of(*to.routine, graph_);
  if (function->second) return to.terms.clear(slot, lanes);
  to.terms.copy(slot, from.terms, value, lanes);
}

void TermFollower::shuffle(Machine& machine, const Strand& strand,
                           const Row<std::uint8_t>& lanes_read) {
  Row<TermId> terms{};
  for_each_lane(strand.lanes, [&](unsigned lane) {
    terms[lane] = block_->offered[machine.warp->index][lanes_read[lane]];
  });
  strand.frame->terms.set(shadow_key(strand.op->slots[meeting_result]), terms, strand.lanes);
}

void TermFollower::reduce(Machine& machine, const Strand& strand, LaneMask members) {
  const Op* op = strand.op;
  Term step = update_of(*op, graph_);
  step.place_at(locate(machine, *strand.frame, op));
  TermId whole = 0;
  for_each_lane(members, [&](unsigned lane) {
    const std::uint64_t bits = machine.warp->offered[lane];
    const TermId own = or_number(block_->offered[machine.warp->index][lane], bits, op->mode.type);
    whole =
        whole == 0
            ? own
            : operate(step,
                      op->scalar({op->mode.type.extend(graph_[whole].bits), bits, 0, 0, op->mode}),
                      std::array{whole, own}, false);
  });
  Row<TermId> terms;
  terms.fill(whole);
  strand.frame->terms.set(shadow_key(op->slots[meeting_result]), terms, strand.lanes);
}

void TermFollower::unset_register(Machine& machine, Slot slot, model::Id variable) {
  const std::uint64_t bits = read(*machine.frame, slot, 0).bits[lowest_lane(machine.lanes)];
  Row<TermId> terms;
  terms.fill(graph_.add({.bits = low_bytes(bits, bytes_of(slot.type)),
                         .operands = {variable},
                         .op = Operator::unset,
                         .kind = kind_of(slot.type),
                         .size = bytes_of(slot.type)}));
  machine.frame->terms.set(shadow_key(slot), terms, machine.lanes);
}

void TermFollower::collect_garbage(Machine& machine) {
  const auto for_each_root = [&](auto visit) {
    const auto if_any = [&](TermId& term) {
      if (term != 0) visit(term);
    };
    machine.frames.for_each([&](Frame& frame) { frame.terms.for_each_fact(if_any); });
    global_.for_each_term(if_any);
    for (auto& [owner, block] : blocks_) {
      block.shared.for_each_term(if_any);
      block.stacks.for_each_term(if_any);
      for (Row<TermId>& offered : block.offered) std::ranges::for_each(offered, if_any);
    }
  };
  std::vector<TermId> roots;
  for_each_root([&](TermId term) { roots.push_back(term); });
  formula::TermGraph live;
  live.copy_from(graph_, roots, most_live_terms);
  for_each_root([next = roots.begin()](TermId& term) mutable { term = *next++; });
  graph_ = std::move(live);
  operations_.clear();  // their names have other numbers now
  functions_.clear();
  next_collection_ =
      std::max<std::size_t>(next_collection_, (2 * std::size_t{graph_.size()}) + roots.size());
}

const Op* TermFollower::run(Machine& machine, const Op* op) {
  if (graph_.size() > next_collection_) collect_garbage(machine);
  block_ = &blocks_[&machine];
  Frame& frame = *machine.frame;
  switch (op->flow) {
    case Flow::copy:
      frame.terms.copy(op->slots[0], frame.terms, op->slots[1], machine.lanes);
      return op->run(machine, op);
    case Flow::extract:
    case Flow::insert:
      return move_field(machine, op);
    case Flow::load:
    case Flow::store:
      return transfer(machine, op);
    case Flow::atomic:
      return update(machine, op);
    case Flow::meet: {
      const Operand offer = read(frame, op->slots[meeting_offer], machine.lanes);
      for_each_lane(machine.lanes, [&](unsigned lane) {
        block_->offered[machine.warp->index][lane] = offer.terms[lane];
      });
      frame.terms.clear(op->slots[meeting_result], machine.lanes);
      return op->run(machine, op);
    }
    case Flow::branch:
      return op->run(machine, op);
    default:
      break;
  }
  if (!op->slots[1] && op->source != nullptr) {
    if (is_argument_load(*op)) return load_argument(machine, op);
    if (op->source->opcode == "ret" && frame.caller != nullptr) {
      if (const auto function = function_of(*frame.routine, graph_))
        return leave_function(machine, op, *function);
    }
  }
  return compute(machine, op);
}

}  // namespace smemlab::sim
