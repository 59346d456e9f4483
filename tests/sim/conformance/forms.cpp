#include "tests/sim/conformance/forms.h"

#include <ranges>
#include <string_view>

namespace smemlab::sim::conformance {
namespace {

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (const auto part : std::views::split(text, separator)) {
    parts.emplace_back(part.begin(), part.end());
  }
  return parts;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != text.npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

class Forms {
 public:
  /// Adds a form for each choice from each "(a|b)" in `pattern`, and for each of `each_type` in
  /// place of "#". A pattern without "$" is one instruction, and gets its operands in order.
  void add(const std::string& pattern, const std::string& types, std::string_view each_type = "-",
           Tolerance tolerance = {}) {
    if (const auto open = pattern.find('('); open != pattern.npos) {
      const auto close = pattern.find(')', open);
      for (const auto& choice : split(pattern.substr(open + 1, close - open - 1), '|')) {
        add(pattern.substr(0, open) + choice + pattern.substr(close + 1), types, each_type,
            tolerance);
      }
      return;
    }
    for (const auto& type : split(each_type, ' ')) {
      Form form{replaced(pattern, "#", type), split(replaced(types, "#", type), ' '), tolerance};
      for (std::size_t index = 0; pattern.find('$') == pattern.npos && index < form.types.size();
           ++index) {
        form.text += (index == 0 ? " $" : ", $") + std::to_string(index);
      }
      all.push_back(std::move(form));
    }
  }

  std::vector<Form> all;
};

constexpr std::string_view integers = "s16 u16 s32 u32 s64 u64";
constexpr std::string_view words = "s32 u32 s64 u64";

void add_integer_arithmetic(Forms& forms) {
  forms.add("(add|sub|mul.lo|mul.hi|div|rem|min|max).#", "# # #", integers);
  forms.add("(mad.lo|mad.hi|sad).#", "# # # #", integers);
  forms.add("(neg|abs).#", "# #", "s16 s32 s64");
  forms.add("(add|sub).sat.s32", "s32 s32 s32");
  forms.add("(mad.hi|mad24.hi).sat.s32", "s32 s32 s32 s32");
  forms.add("mul.wide.#", "b32 # #", "s16 u16");
  forms.add("mul.wide.#", "b64 # #", "s32 u32");
  forms.add("mad.wide.#", "b32 # # b32", "s16 u16");
  forms.add("mad.wide.#", "b64 # # b64", "s32 u32");
  forms.add("mul24.(lo|hi).#", "# # #", "s32 u32");
  forms.add("mad24.(lo|hi).#", "# # # #", "s32 u32");
  forms.add("(dp4a|dp2a.lo|dp2a.hi).(s32|u32).(s32|u32)", "b32 b32 b32 b32");
  forms.add("vabsdiff4.#.#.#(|.sat|.add)", "b32 b32 b32 b32", "s32 u32");
  forms.add("add.cc.# $0, $1, $2; addc.cc.# $0, $3, $4; addc.# $0, $0, $0", "# # # # #", words);
  forms.add("sub.cc.# $0, $1, $2; subc.cc.# $0, $3, $4; subc.# $0, $0, $1", "# # # # #", words);
  forms.add("mad.(lo|hi).cc.# $0, $1, $2, $3; madc.(lo|hi).cc.# $0, $1, $4, $0; addc.# $0, $0, $0",
            "# # # # #", words);
  forms.add("add.cc.u32 $0, $1, $2; subc.u32 $0, $3, 0", "u32 u32 u32 u32");
  forms.add("sub.cc.u32 $0, $1, $2; addc.u32 $0, $3, 0", "u32 u32 u32 u32");
}

void add_bits(Forms& forms) {
  forms.add("(and|or|xor).#", "# # #", "pred b16 b32 b64");
  forms.add("not.#", "# #", "pred b16 b32 b64");
  forms.add("cnot.#", "# #", "b16 b32 b64");
  forms.add("shl.#", "# # count", "b16 b32 b64");
  forms.add("shr.#", "# # count", integers);
  forms.add("shl.# $0, $1, (0|7|31|40)", "# #", "b16 b32 b64");
  forms.add("shr.# $0, $1, (7|31|40)", "# #", integers);
  forms.add("shf.(l|r).(clamp|wrap).b32", "b32 b32 b32 count");
  forms.add("lop3.b32 $0, $1, $2, $3, (0x1A|0x96|0xCA|0xE8)", "b32 b32 b32 b32");
  forms.add("prmt.b32(|.f4e|.b4e|.rc8|.ecl|.ecr|.rc16)", "b32 b32 b32 b32");
  forms.add("(popc|clz).#", "b32 #", "b32 b64");
  forms.add("brev.#", "# #", "b32 b64");
  forms.add("bfind(|.shiftamt).#", "b32 #", words);
  forms.add("fns.b32 $0, $1, $2, (0|1|3|-1|-4)", "b32 b32 lane");
  forms.add("bfe.#", "# # count count", words);
  forms.add("bfi.#", "# # # count count", "b32 b64");
  forms.add("bmsk.(clamp|wrap).b32", "b32 count count");
  forms.add("szext.(clamp|wrap).#", "# # count", "s32 u32");
}

void add_floats(Forms& forms) {
  forms.add("(add|sub|mul).(rn|rz|rm|rp)(|.ftz|.sat).f32", "f32 f32 f32");
  forms.add("(add|sub|mul|div).(rn|rz|rm|rp).f64", "f64 f64 f64");
  forms.add("div.(rn|rz|rm|rp)(|.ftz).f32", "f32 f32 f32");
  forms.add("fma.(rn|rz|rm|rp)(|.ftz|.sat).f32", "f32 f32 f32 f32");
  forms.add("(fma.rn|fma.rz|fma.rm|fma.rp|mad.rn).f64", "f64 f64 f64 f64");
  forms.add("(rcp|sqrt).(rn|rz|rm|rp)(|.ftz).f32", "f32 f32");
  forms.add("(rcp|sqrt).(rn|rz|rm|rp).f64", "f64 f64");
  forms.add("(add|sub|mul).rn(|.ftz|.sat).#", "# # #", "f16 f16x2");
  forms.add("fma.rn(|.ftz|.sat).#", "# # # #", "f16 f16x2");
  forms.add("(min|max)(|.ftz|.NaN).#", "# # #", "f16 f16x2 f32");
  forms.add("(min|max).f64", "f64 f64 f64");
  forms.add("(abs|neg)(|.ftz).#", "# #", "f16 f16x2 f32");
  forms.add("(abs|neg).f64", "f64 f64");
  forms.add("copysign.#", "# # #", "f32 f64");
  forms.add("testp.(finite|infinite|number|notanumber|normal|subnormal).#", "pred #", "f32 f64");
  forms.add("mul.rn.f32 $0, $1, (0f3FC00000|0.1)", "f32 f32");
}

void add_tensor_types(Forms& forms) {
  forms.add("(add|sub|mul).rn.#", "# # #", "bf16 bf16x2");
  forms.add("fma.rn(|.relu).#", "# # # #", "bf16 bf16x2");
  forms.add("fma.rn.relu.#", "# # # #", "f16 f16x2");
  forms.add("(min|max)(|.NaN).#", "# # #", "bf16 bf16x2");
  forms.add("(abs|neg).#", "# #", "bf16 bf16x2");
  forms.add("setp.(eq|lt|geu|nan).bf16", "pred bf16 bf16");
  forms.add("set.(ltu|eq).#.#", "# # #", "bf16 bf16x2");
  forms.add("set.gt.u32.bf16x2", "b32 bf16x2 bf16x2");
  forms.add("cvt.(rn|rz|rm|rp).bf16.#", "bf16 #", "f32 f64 s16 u16 s32 u32 s64 u64");
  forms.add("cvt.(rni|rzi|rmi|rpi).#.bf16", "# bf16", "bf16 s16 u16 s32 u32 s64 u64");
  forms.add("cvt.f32.bf16", "f32 bf16");
  forms.add("cvt.rn(|.relu).bf16x2.f32", "bf16x2 f32 f32");
  forms.add("cvt.rna.tf32.f32", "b32 f32");
  forms.add("(tanh.approx|ex2.approx.ftz).bf16", "bf16 bf16", "-", {0x1p-6, 0x1p-125});
  forms.add(
      "st.global.b32 [%global], $1; atom.global.add.noftz.bf16x2 $0, [%global], $2; ld.global.b32 "
      "$0, [%global]",
      "bf16x2 bf16x2 bf16x2");
}

/// A GPU runs these as they are, and the simulator what `ptx::lower` makes of them.
void add_lowered(Forms& forms) {
  forms.add(
      "st.global.b64 [%global], $1; st.shared.b64 [%shared], -1; membar.gl; and.b32 %t1, $2, 7; "
      "cp.async.ca.shared.global [%shared], [%global], (4|8|8, 3|8, 0|8, %t1|8, $3); "
      "cp.async.commit_group; cp.async.wait_group 0; ld.shared.b64 $0, [%shared]",
      "b64 b64 b32 pred");
  forms.add(
      "and.b32 %t1, $1, 1; add.u32 %t1, %t1, 2; mbarrier.init.shared.b64 [%shared], %t1; "
      "mbarrier.(arrive|arrive_drop).shared.b64 %u0, [%shared]; mbarrier.arrive.shared.b64 %u1, "
      "[%shared]; "
      "mbarrier.test_wait.shared.b64 %q0, [%shared], %u0; mbarrier.arrive.shared.b64 %u1, "
      "[%shared]; "
      "mbarrier.test_wait.parity.shared.b64 %q1, [%shared], (0|1); mbarrier.inval.shared.b64 "
      "[%shared]; "
      "selp.b32 $0, 1, 0, %q0; @%q1 or.b32 $0, $0, 2",
      "b32 b32");
}

/// Corners that random operands seldom reach: the edge of underflow, and several NaNs at once.
void add_float_corners(Forms& forms) {
  forms.add("(mul|div).(rn|rz|rm|rp)(|.ftz).f32", "f32 least one");
  forms.add("fma.(rn|rz|rm|rp)(|.ftz).f32 $0, $1, $2, 0f00000000", "f32 least one");
  forms.add(
      "cvt.f64.f32 %u0, $1; cvt.f64.f32 %u1, $2; mul.rn.f64 %u0, %u0, %u1; "
      "cvt.(rn|rp).ftz.f32.f64 $0, %u0",
      "f32 least one");
  forms.add("(add.rn|sub.rn|mul.rn|div.rn|div.rz|min|max).f64", "f64 nan nan");
  forms.add("fma.(rn|rz).f64", "f64 nan nan nan");
  forms.add("st.#.b64 [%#], $1; red.#.add.f64 [%#], $2; ld.#.b64 $0, [%#]", "f64 nan nan",
            "global shared");
}

void add_approximations(Forms& forms) {
  forms.add("div.(approx|full)(|.ftz).f32", "f32 f32 f32", "-", {0x1p-22, 0x1p-148});
  forms.add("(rcp|sqrt|rsqrt|ex2).approx(|.ftz).f32", "f32 f32", "-", {0x1p-22, 0x1p-148});
  forms.add("lg2.approx(|.ftz).f32", "f32 f32", "-", {0x1p-22, 0x1p-22});
  forms.add("(sin|cos).approx(|.ftz).f32", "f32 angle", "-", {0, 6.75e-7});
  forms.add("tanh.approx.f32", "f32 f32", "-", {0x1p-11, 0});
  forms.add("(ex2|tanh).approx.f16", "f16 f16", "-", {0x1p-9, 0x1p-24});
  forms.add("rsqrt.approx.f64", "f64 f64", "-", {0x1p-51, 0});
  forms.add("(rcp|rsqrt).approx.ftz.f64", "f64 f64", "-", {0x1p-19, 0});
}

void add_comparisons(Forms& forms) {
  forms.add("setp.(eq|ne|lt|le|gt|ge).#", "pred # #", integers);
  forms.add("setp.(lo|ls|hi|hs).u32", "pred u32 u32");
  forms.add("setp.(eq|ne|lt|le|gt|ge|equ|neu|ltu|leu|gtu|geu|num|nan).#", "pred # #",
            "f16 f32 f64");
  forms.add("setp.(eq|ltu).ftz.#", "pred # #", "f16 f32");
  forms.add("setp.lt.(and|or|xor).# $0, $1, $2, (|!)$3", "pred # # pred", "s32 f32");
  forms.add("setp.le.or.# %q0|%q1, $1, $2, $3; selp.b32 $0, 1, 0, %q0; @%q1 or.b32 $0, $0, 2",
            "b32 # # pred", "u32 f16x2");
  forms.add("set.(eq|gt).(u32|s32|f32).#", "b32 # #", "s16 s32 u64 f32 f64");
  forms.add("set.ltu.(u32|f16x2).f16x2", "b32 f16x2 f16x2");
  forms.add("set.ge.f16.#", "b16 # #", "f16 f32");
  forms.add("selp.#", "# # # pred", "b16 b32 b64");
  forms.add("slct.b32.#", "b32 b32 b32 #", "s32 f32");
  forms.add("slct.ftz.b64.f32", "b64 b64 b64 f32");
}

void add_conversions(Forms& forms) {
  const std::string all = "s8 u8 " + std::string(integers);
  for (const std::string& type : split(all, ' ')) {
    forms.add("cvt." + type + ".#", type + " #", all);
    forms.add("cvt.(rni|rzi|rmi|rpi)." + type + ".#", type + " #", "f16 f32 f64");
    forms.add("cvt.(rn|rz|rm|rp).#." + type, "# " + type, type.size() == 2 ? "f32" : "f16 f32 f64");
  }
  forms.add("cvt.sat.#.s64", "# s64", "s8 u8 s16 u16 s32 u32 u64");
  forms.add("cvt.sat.#.u32", "# u32", "s8 u8 s16 u16 s32");
  forms.add("cvt.(s8|u8|s16|u16).(s8|u8|s32)", "b32 b32");
  forms.add("cvt.(s16|s32|u32).(s8|u32|s64)", "b64 b64");
  forms.add("cvt.(rmi|rpi).ftz.s32.f32", "s32 f32");
  forms.add("cvt.(rni|rzi|rmi|rpi).#.#", "# #", "f16 f32 f64");
  forms.add("cvt(.ftz|.sat|.rmi.ftz).f32.f32", "f32 f32");
  forms.add("cvt.sat.f64.f64", "f64 f64");
  forms.add("cvt.(rn|rz|rm|rp)(|.ftz|.sat).f32.f64", "f32 f64");
  forms.add("cvt.(rn|rz|rm|rp).f16.#", "f16 #", "f32 f64");
  forms.add("cvt.(rn|rz).f16x2.f32", "f16x2 f32 f32");
  forms.add("cvt(|.ftz).f64.f32", "f64 f32");
  forms.add("cvt.#.f16", "# f16", "f32 f64");
}

void add_memory(Forms& forms) {
  forms.add("mov.b64 $0, {$1, $2}", "b64 b32 b32");
  forms.add("mov.b64 $0, {$1, $2, $3, $4}", "b64 b16 b16 b16 b16");
  forms.add("mov.b32 {%v0, %v1}, $1; mov.b32 $0, {%v1, %v0}", "b32 b32");
  forms.add("mov.b64 {_, $0}, $1", "b32 b64");
  for (const std::string space : {"global", "shared", "local"}) {
    const auto in = [&](const std::string& text) { return replaced(text, "~", space); };
    forms.add(in("st.~.b64 [%~], $1; ld.~.(s8|u8|s16|u16|s32|u32) $0, [%~+4]"), "# b64", "b32 b64");
    forms.add(in("st.~.b64 [%~], $1; st.~.(b8|b16|b32) [%~+4], $2; ld.~.b64 $0, [%~]"),
              "b64 b64 b64");
    forms.add(in("st.~.v2.b32 [%~], {$1, $2}; cvta.~.u64 %u0, %~; ld.v4.u16 {%v0, %v1, %v2, %v3}, "
                 "[%u0]; mov.b64 $0, {%v3, %v0, %v2, %v1}"),
              "b64 b32 b32");
    forms.add(in("cvta.~.u64 %u0, %~; isspacep.(global|shared|local|const) $0, %u0"), "pred");
    if (space == "local") continue;
    const auto atomic = [&](const std::string& bits, const std::string& update,
                            std::string_view types) {
      forms.add(
          in("st.~.b" + bits + " [%~], $1; atom.~." + update + "; ld.~.b" + bits + " $0, [%~]"),
          "# # # #", types);
    };
    atomic("32", "(add|min|max).# $0, [%~], $2", "s32 u32");
    atomic("64", "(min|max).# $0, [%~], $2", "s64 u64");
    atomic("32", "(inc|dec).# $0, [%~], $2", "u32");
    atomic("32", "(and|or|xor|exch).# $0, [%~], $2", "b32");
    atomic("32", "add.# $0, [%~], $2", "f32");
    atomic("64", "add.# $0, [%~], $2", "u64 f64");
    atomic("32", "add.noftz.# $0, [%~], $2", "f16x2");
    for (const std::string bits : {"16", "32", "64"})
      atomic(bits, "cas.# $0, [%~], $2, $3", "b" + bits);
    forms.add(in("st.~.b32 [%~], $1; red.~.add.u32 [%~], $2; atom.~.exch.b32 $0, [%~], 0"),
              "b32 b32 b32");
  }
}

void add_warp_wide(Forms& forms) {
  forms.add("shfl.sync.(up|down|bfly|idx).b32 $0|%q0, $1, $2, $3, -1; @%q0 not.b32 $0, $0",
            "b32 b32 count segment");
  forms.add("vote.sync.(all|any|uni).pred $0, (|!)$1, -1", "pred pred");
  forms.add("vote.sync.ballot.b32 $0, (|!)$1, -1", "b32 pred");
  forms.add("match.any.sync.# $0, $1, -1", "b32 #", "b32 b64");
  forms.add("and.b32 %t0, $1, (0|1); match.all.sync.b32 $0|%q0, %t0, -1; @%q0 sub.u32 $0, $0, 5",
            "b32 b32");
  forms.add("redux.sync.(add|min|max).# $0, $1, -1", "# #", "s32 u32");
  forms.add("redux.sync.(and|or|xor).b32 $0, $1, -1", "b32 b32");
  forms.add(
      "vote.sync.ballot.b32 %t0, $1, -1; mov.b32 $0, 0; @$1 "
      "(redux.sync.add.u32|match.any.sync.b32) $0, $2, %t0",
      "b32 pred b32");
  forms.add("bar.red.popc.u32 $0, 0, (|!)$1", "b32 pred");
  forms.add("bar.red.(and|or).pred $0, 0, $1", "pred pred");
  forms.add(
      "mov.u32 $0, "
      "%(laneid|lanemask_eq|lanemask_lt|lanemask_le|lanemask_gt|lanemask_ge|ntid.x|tid.y|nctaid.z)",
      "b32");
}

}  // namespace

std::vector<Form> instruction_forms() {
  Forms forms;
  for (const auto add : {add_integer_arithmetic, add_bits, add_floats, add_float_corners,
                         add_approximations, add_comparisons, add_conversions, add_memory,
                         add_warp_wide, add_tensor_types, add_lowered}) {
    add(forms);
  }
  return std::move(forms.all);
}

}  // namespace smemlab::sim::conformance
