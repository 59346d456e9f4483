#include "ptx/opcodes.h"

#include <array>
#include <ranges>
#include <unordered_map>

namespace smemlab::ptx {
namespace {

struct OpcodeRow {
  std::string_view opcodes;
  Opcode meaning;
};

constexpr Opcode bulk_copies{
    Family::unchecked,
    "TMA, the bulk copies that `cuda::memcpy_async` also makes from -arch=sm_90 on"};
constexpr Opcode clusters{Family::unchecked, "thread block clusters"};

constexpr std::array opcode_rows{
    OpcodeRow{"and or not shl shr shf bfe bfi prmt brev szext mov cvt", {Family::bitwise}},
    OpcodeRow{"add sub mul mad neg xor cvta", {Family::carrying}},
    OpcodeRow{
        "abs addc bfind bmsk clz cnot copysign cos div dp2a dp4a ex2 fma fns isspacep lg2 lop3 "
        "mad24 madc max min mul24 popc rcp rem rsqrt sad selp set setp sin slct sqrt subc tanh "
        "testp activemask",
        {Family::arithmetic}},
    OpcodeRow{"ld st atom red", {Family::access}},
    OpcodeRow{"bra brx call ret exit trap brkpt", {Family::control}},
    OpcodeRow{"bar barrier", {Family::barrier}},
    OpcodeRow{"membar fence", {Family::fence}},
    OpcodeRow{"shfl vote match redux", {Family::exchange}},
    OpcodeRow{"prefetch prefetchu griddepcontrol nanosleep pmevent", {Family::hint}},
    OpcodeRow{"alloca stacksave stackrestore", {Family::gpu_only, "`alloca`"}},
    OpcodeRow{"ldu", {Family::unchecked, "uniform loads"}},
    OpcodeRow{"createpolicy applypriority", {Family::gpu_only, "cache policies"}},
    OpcodeRow{"vadd vsub vabsdiff vmin vmax vshl vshr vmad vset vadd2 vsub2 vavrg2 vabsdiff2 vmin2 "
              "vmax2 vset2 vadd4 vsub4 vavrg4 vabsdiff4 vmin4 vmax4 vset4",
              {Family::gpu_only, "SIMD video intrinsics"}},
    OpcodeRow{"tex tld4 txq istypep", {Family::unchecked, "textures"}},
    OpcodeRow{"suld sust sured suq", {Family::unchecked, "surfaces"}},
    // `lower` has replaced the usual forms of the next two rows.
    OpcodeRow{"wmma mma wgmma tcgen05 ldmatrix stmatrix movmatrix",
              {Family::unchecked, "this use of tensor cores"}},
    OpcodeRow{"cp mbarrier tensormap", bulk_copies},
    OpcodeRow{"mapa getctarank clusterlaunchcontrol", clusters},
};

}  // namespace

Opcode classify(const Instruction& instruction) {
  static const auto& by_name = *new auto([] {  // never destroyed: a program may launch at its exit
    std::unordered_map<std::string_view, Opcode> table;
    for (const auto& [opcodes, meaning] : opcode_rows) {
      for (const auto word : std::views::split(opcodes, ' '))
        table[std::string_view(word.begin(), word.end())] = meaning;
    }
    return table;
  }());
  const auto found = by_name.find(instruction.opcode);
  if (found == by_name.end()) return {};
  const Family family = found->second.family;
  if (family == Family::fence && instruction.has("proxy")) return bulk_copies;
  if (family == Family::barrier && instruction.has("cluster")) return clusters;
  if (family == Family::barrier && instruction.has("red") && instruction.operands.size() != 3)
    return {Family::unchecked, "votes at a barrier for a part of a block"};
  return found->second;
}

}  // namespace smemlab::ptx
