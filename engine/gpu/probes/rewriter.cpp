#include "gpu/probes/rewriter.h"

#include <algorithm>
#include <utility>

#include "device/unsupported.h"
#include "gpu/probes/access_probe.h"
#include "gpu/probes/log.h"
#include "gpu/probes/pointer_tags.h"
#include "gpu/probes/sample_probe.h"
#include "model/lanes.h"
#include "ptx/instructions.h"

namespace smemlab::gpu {
namespace {

using ptx::Instruction;
using ptx::Operand;

constexpr std::uint64_t turns_between_polls = 1U << 14;

ptx::Variable path_parameter(std::string name) {
  return {.space = ptx::Space::param, .name = std::move(name), .type = "b64", .alignment = 8};
}

/// Whether `ptxas` may fuse the instruction with another, as it doesn't in a debug build.
bool may_be_fused(const Instruction& each) {
  const auto has_one_of = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return each.has(word); });
  };
  return ptx::is_one_of(each.opcode, {"add", "sub", "mul"}) &&
         has_one_of({"f16", "f16x2", "bf16", "bf16x2", "f32", "f64"}) &&
         !has_one_of({"rn", "rz", "rm", "rp"});
}

class Rewriter {
 public:
  Rewriter(const ptx::Function& original, ptx::Function& function, const ModuleContext& module)
      : image_(module.original),
        code_(module.code),
        function_(function),
        body_(original.body),
        labels_(original.labels),
        out_(function, original, module.library),
        context_{out_, module.detail, module.code.needs.at(original.name), {}, {}} {
    code_.semantics.resize(image_.program.sites.size());
    function.body.clear();
    function.labels.clear();
  }

  void run() {
    std::multimap<std::size_t, std::string> labels_at;
    for (const auto& [name, index] : labels_) labels_at.emplace(index, name);
    write_entry();
    for (at_ = 0; at_ <= body_.size(); ++at_) {
      for (auto [label, end] = labels_at.equal_range(at_); label != end; ++label)
        out_.place(label->second);
      if (at_ < body_.size()) write_guarded(body_[at_]);
    }
    const Instruction last{.opcode = "ret"};
    function_.is_kernel ? write_exit(last) : out_.add(last);
  }

 private:
  using Handler = void (Rewriter::*)(const Instruction&);

  void write_entry() {
    if (function_.is_kernel) {
      context_.path = out_.compute("b64", "mov.u64", {number(0)});
      write_description();
    } else {
      function_.parameters.push_back(path_parameter("smemlab_path"));
      context_.path = out_.compute("b64", "ld.param.b64", {memory_at("smemlab_path")});
    }
    for (ptx::Prototype& each : function_.prototypes)
      each.parameters.push_back(path_parameter("_"));
    turns_ = out_.compute("b32", "mov.u32", {number(0)});
    if (std::ranges::any_of(body_,
                            [](const Instruction& each) { return !each.variables.empty(); })) {
      context_.watching =
          out_.compute("pred", "setp.ne.b32", {out_.call("smemlab_watching", {}), number(0)});
    }
  }

  void write_description() {
    const model::Id first_site = body_.empty() ? model::no_id : body_.front().site;
    const Operand describing = out_.call("smemlab_begin", {argument32(number(first_site))});
    const std::string start = out_.new_label();
    out_.add("bra", {named(start)},
             {out_.compute("pred", "setp.eq.b32", {describing, number(0)}).name});
    unsigned index = 0;
    const auto describe = [&](const std::string& symbol) {
      out_.call("smemlab_describe", {argument32(number(index++)),
                                     argument32(out_.compute("b32", "mov.u32", {named(symbol)}))});
    };
    const auto& kernels = image_.program.kernels;
    const auto kernel = std::ranges::find(kernels, function_.name, &model::Kernel::symbol);
    for (const model::Id array :
         kernel == kernels.end() ? std::vector<model::Id>{} : kernel->arrays) {
      describe(std::ranges::find(code_.image.module.variables, array, &ptx::Variable::array)->name);
    }
    describe(dynamic_marker);
    out_.add("ret", {});
    out_.place(start);
  }

  /// Null for an instruction that stays as it is.
  [[nodiscard]] Handler handler_for(const Instruction& each) const {
    const std::string& opcode = each.opcode;
    if (device::unsupported_everywhere(each)) return &Rewriter::write_unsupported;
    if (may_be_logged(out_, each)) return &Rewriter::write_memory_access;
    if (each.mark) return &Rewriter::write_mark;
    if (each.is_silent) return nullptr;
    if (opcode == "shfl" && each.has("sync")) return &Rewriter::write_shuffle;
    if (opcode == "call") return &Rewriter::write_call;
    if (ptx::is_barrier(each)) return &Rewriter::write_barrier;
    if (ptx::is_exchange(each) && each.has("sync")) return &Rewriter::write_vote;
    if (ptx::is_fence(each) || ptx::is_exchange(each)) return &Rewriter::write_announced;
    if (opcode == "exit" || (opcode == "ret" && function_.is_kernel)) return &Rewriter::write_exit;
    if (opcode == "trap") return &Rewriter::write_trap;
    if (opcode == "bra" && labels_.at(each.operands[0].name) <= at_) return &Rewriter::write_loop;

    if (each.origin != model::no_id) return &Rewriter::write_tagged;
    if (!image_.program.arrays.empty() && reveals_tag(std::span(body_).subspan(at_))) {
      return &Rewriter::write_without_tags;
    }
    return may_be_fused(each) ? &Rewriter::write_rounded : nullptr;
  }

  void write(const Instruction& instruction) {
    if (instruction.semantics != model::Semantics{}) {
      code_.semantics[instruction.site] = instruction.semantics;
    }
    const Handler handler = handler_for(instruction);
    handler == nullptr ? out_.add(instruction) : (this->*handler)(instruction);
  }

  /// A call can't be prepared under a guard, so a probed instruction is branched around instead.
  void write_guarded(const Instruction& instruction) {
    if (instruction.guard.empty() || handler_for(instruction) == nullptr) return write(instruction);
    const std::string skip = out_.new_label();
    out_.add("bra", {named(skip)}, {instruction.guard, !instruction.guard_negated});
    Instruction bare = instruction;
    bare.guard.clear();
    bare.guard_negated = false;
    write(bare);
    out_.place(skip);
  }

  void call_at(std::string_view probe, const Instruction& instruction,
               const std::vector<Operand>& more = {}) {
    std::vector arguments{argument32(number(instruction.site)), argument64(context_.path)};
    std::ranges::transform(more, std::back_inserter(arguments), argument32);
    out_.call(probe, arguments);
  }

  void announce_stop(const Instruction& instruction, log::Stop why) {
    call_at("smemlab_stop", instruction, {number(static_cast<unsigned>(why))});
  }

  void refuse(const Instruction& instruction, std::string feature) {
    code_.stops[instruction.site] = std::move(feature);
    announce_stop(instruction, log::Stop::unsupported);
    out_.add("trap", {});
  }

  void write_unsupported(const Instruction& instruction) {
    refuse(instruction, device::feature_name(instruction));
  }

  void write_memory_access(const Instruction& instruction) { write_access(context_, instruction); }

  void write_announced(const Instruction& instruction) {
    const auto record = ptx::is_fence(instruction) ? log::Record::fence : log::Record::exchange;
    call_at("smemlab_event", instruction, {number(static_cast<unsigned>(record))});
    out_.add(instruction);
  }

  void write_shuffle(const Instruction& shuffle) {
    const auto kind = shuffle.has("up")     ? Shuffle::up
                      : shuffle.has("down") ? Shuffle::down
                      : shuffle.has("bfly") ? Shuffle::butterfly
                                            : Shuffle::indexed;
    const auto& operands = shuffle.operands;
    call_at("smemlab_shuffle", shuffle,
            {number(static_cast<unsigned>(kind)), operands.at(2), operands.at(3), operands.at(4)});
    out_.add(shuffle);
  }

  /// A vote, a match or a reduction is logged like a shuffle of each lane with itself, for its
  /// mask.
  void write_vote(const Instruction& vote) {
    call_at("smemlab_shuffle", vote,
            {number(static_cast<unsigned>(Shuffle::butterfly)), number(0), number(31),
             vote.operands.back()});
    out_.add(vote);
  }

  void write_mark(const Instruction& instruction) {
    const ptx::Mark& mark = *instruction.mark;
    if (context_.needs.copies && mark.kind == model::EventKind::async_commit)
      out_.call("smemlab_commit_copies", {});
    if (context_.needs.copies && mark.kind == model::EventKind::async_wait)
      out_.call("smemlab_land_copies", {argument32(number(instruction.semantics.number + 1))});
    if (mark.kind != model::EventKind::bad_subscript) {
      const auto record = mark.kind == model::EventKind::bypass         ? log::Record::bypass
                          : mark.kind == model::EventKind::async_commit ? log::Record::async_commit
                                                                        : log::Record::async_wait;
      return call_at("smemlab_event", instruction, {number(static_cast<unsigned>(record))});
    }
    Argument values;
    for (const Operand& subscript : mark.subscripts) {
      values.push_back(
          {"b32",
           out_.compute("b32", out_.register_size(subscript.name) == 8 ? "cvt.u32.u64" : "mov.b32",
                        {subscript}),
           static_cast<unsigned>(4 * values.size())});
    }
    out_.call("smemlab_record",
              {argument64(record_header(log::Record::bad_subscript, 16, 16, instruction.site)),
               argument64(context_.path), argument64(number(mark.array)), values});
  }

  void write_trap(const Instruction& instruction) {
    if (!instruction.misalignment.empty()) code_.stops[instruction.site] = instruction.misalignment;
    announce_stop(instruction,
                  instruction.misalignment.empty() ? log::Stop::trap : log::Stop::misaligned);
    out_.add(instruction);
  }

  void write_exit(const Instruction& instruction) {
    call_at("smemlab_exit", instruction);
    out_.add(instruction);
  }

  void write_call(const Instruction& original) {
    Instruction call = original;
    std::erase(call.modifiers, "uni");
    const std::size_t target = ptx::call_target(call);
    const ptx::Function* callee = image_.module.function(call.operands[target].name);
    if (callee != nullptr && !callee->defined) {
      // The call stays, since `ptxas` crashes on parameters that no call takes.
      if (!device::is_built_in(*callee)) refuse(call, device::feature_name(*callee));
      if (callee->name == "vprintf") out_.call("smemlab_print", {});
      if (callee->name == "__assertfail") announce_stop(call, log::Stop::trap);
      return out_.add(call);
    }
    write_samples(context_, call);
    Operand path = context_.path;
    if (call.call != model::no_id) {
      path = out_.compute("b64", "shl.b64", {path, number(model::call_bits)});
      path = out_.compute("b64", "or.b64", {path, number(call.call + 1)});
      path = out_.compute("b64", "and.b64", {path, number(model::call_path_mask)});
    }
    const std::string parameter = out_.new_parameter(path_parameter(""));
    out_.add("st.param.b64", {memory_at(parameter), path});
    auto arguments = call.operands.begin() + static_cast<std::ptrdiff_t>(target) + 1;
    if (arguments == call.operands.end() || arguments->kind != Operand::Kind::list) {
      arguments = call.operands.insert(arguments, {.kind = Operand::Kind::list});
    }
    arguments->parts.push_back(named(parameter));
    out_.add(call);
  }

  void write_barrier(const Instruction& original) {
    write_samples(context_, original);
    if (original.has("warp")) {
      call_at("smemlab_warp_sync", original, {original.operands[0]});
      return out_.add(original);
    }
    const bool whole_block = ptx::is_block_barrier(original);
    if (whole_block) {
      call_at("smemlab_arrive", original, {original.operands[ptx::barrier_number_at(original)]});
    } else {
      call_at("smemlab_signal", original, original.operands);
    }
    // `bar` requires a warp's lanes to come together, which they need not after a probe.
    Instruction barrier = original;
    barrier.opcode = "barrier";
    std::erase(barrier.modifiers, "aligned");
    out_.add(barrier);
    if (whole_block && context_.detail.detailed) out_.call("smemlab_depart", {});
  }

  /// Lets the time limit end an endless loop, and say where it was.
  void write_loop(const Instruction& branch) {
    out_.add("add.u32", {turns_, turns_, number(1)});
    const Operand phase = out_.compute("b32", "and.b32", {turns_, number(turns_between_polls - 1)});
    const std::string onward = out_.new_label();
    out_.add("bra", {named(onward)},
             {out_.compute("pred", "setp.ne.b32", {phase, number(0)}).name});
    call_at("smemlab_poll", branch);
    out_.place(onward);
    out_.add("bra", branch.operands);
  }

  void write_tagged(const Instruction& conversion) {
    out_.add(conversion);
    write_tag(out_, conversion.operands[0], conversion.origin);
  }

  void write_without_tags(const Instruction& instruction) { write_untagged(out_, instruction); }

  void write_rounded(const Instruction& original) {
    Instruction instruction = original;
    instruction.modifiers.insert(instruction.modifiers.begin(), "rn");
    out_.add(instruction);
  }

  const ptx::Image& image_;
  ProbedCode& code_;
  ptx::Function& function_;
  const std::vector<Instruction>& body_;
  const std::map<std::string, std::size_t>& labels_;
  ProbeWriter out_;
  ProbeContext context_;
  Operand turns_;  ///< a register that counts backward branches
  std::size_t at_ = 0;
};

}  // namespace

void write_probes(const ptx::Function& original, ptx::Function& copy, const ModuleContext& module) {
  Rewriter(original, copy, module).run();
}

}  // namespace smemlab::gpu
