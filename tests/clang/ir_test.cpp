#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <bit>
#include <random>

#include "clang/compile.h"
#include "clang/ir/module.h"
#include "clang/lowering/lower.h"
#include "ptx/module.h"

namespace smemlab::clang {
namespace {

constexpr std::string_view sample = R"(; ModuleID = 'k.cu'
%"struct.a::Pair" = type { %union.Bits, <{ i8, double }> }
%union.Bits = type { [3 x i16] }
@tile = internal addrspace(3) global [4 x %"struct.a::Pair"] undef, align 16, !dbg !3
@.str = private unnamed_addr constant [4 x i8] c"\22\\\0A\00", align 1
@other = alias void (ptr, i32), ptr @k
define dso_local ptx_kernel void @k(ptr noundef byval(%union.Bits) align 2 %p, i32 noundef %n) #0 !dbg !1 {
entry:
  %x = alloca float, align 4
    #dbg_declare(ptr %x, !2, !DIExpression(), !4)
  store volatile float 0x7FF4000000000000, ptr %x, align 4, !dbg !4
  %0 = load i16, ptr getelementptr inbounds (%union.Bits, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 1, i32 0, i64 2), align 2
  %1 = call { i32, i32 } asm sideeffect "mov.b64 {$0, $1}, 5;", "=r,=r"() #1, !srcloc !5
  %2 = extractvalue { i32, i32 } %1, 1
  switch i32 %n, label %done [
    i32 -1, label %more
  ], !dbg !4

more:                                             ; preds = %entry
  %cmp = icmp slt i32 %2, 7
  %old = atomicrmw add ptr %x, i32 1 seq_cst, align 4, !dbg !4
  br i1 %cmp, label %done, label %more, !llvm.loop !5

done:
  %3 = phi i1 [ false, %entry ], [ %cmp, %more ]
  ret void
}
declare i32 @printf(ptr noundef, ...) #1
attributes #0 = { convergent "nvvm.maxntid"="256" }
!0 = !DIFile(filename: "k.cu", directory: "")
!1 = distinct !DISubprogram(name: "k", file: !0, line: 2, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition)
!4 = !DILocation(line: 9, column: 3, scope: !1)
!5 = !{i64 12, !"text", null}
)";

TEST(Ir, IsReadAsItIsWritten) {
  const ir::Module module = ir::parse(sample);
  EXPECT_EQ(module.global("tile")->type->size, 4 * 16);
  EXPECT_EQ(module.global(".str")->initial->name, std::string("\"\\\n\0", 4));
  EXPECT_EQ(module.aliases.at("other"), "k");
  EXPECT_TRUE(module.function("printf")->is_variadic);
  const ir::Function& kernel = *module.function("k");
  EXPECT_EQ(module.attributes.at(kernel.attributes).at("nvvm.maxntid"), "256");
  EXPECT_EQ(kernel.parameters.at(0).by_value->size, 6);
  const std::vector<ir::Instruction>& entry = kernel.blocks.at(0).instructions;
  EXPECT_EQ(entry.at(2).operands.at(0).bits, 0x7FA00000);
  EXPECT_EQ(entry.at(3).operands.at(0).bits, 6 + 4);
  EXPECT_THAT(entry.back().labels, testing::ElementsAre("done", "more"));
  EXPECT_THAT([&] { lower(module, {.file = "k.cu", .texts = {{"k.cu", ""}}}); },
              testing::ThrowsMessage<Unsupported>(
                  testing::StartsWith("line 9: the instruction `atomicrmw`")));
}

TEST(Ir, ThatIsDamagedIsReadOrRefused) {
  std::mt19937 random(1);
  const auto below = [&](std::size_t count) { return random() % count; };
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string text(sample);
    for (std::size_t edits = 1 + below(3); edits > 0; --edits) {
      const std::size_t at = below(text.size());
      const std::size_t removed = below(4) == 0 ? below(40) : 0;
      const std::size_t from = below(sample.size());
      text.replace(at, removed, sample.substr(from, below(12)));
    }
    if (below(10) == 0) text.resize(below(text.size()));
    try {
      ir::parse(text);
    } catch (const Unsupported&) {
      ++refused;
    }
  }
  EXPECT_THAT(refused, testing::AllOf(testing::Gt(200), testing::Lt(1800)));
  EXPECT_THROW(ir::parse("%a = type { %a }\n@g = global %a undef\n"), Unsupported);
}

/// A constant as IR writes it, and the bytes that it must come to.
struct Constant {
  std::string type;
  std::string value;
  std::vector<std::uint8_t> bytes;
  std::size_t alignment = 1;
};

Constant random_scalar(std::mt19937_64& random) {
  const std::size_t size = std::size_t{1} << (random() % 4);
  std::int64_t bits = static_cast<std::int64_t>(random()) >> (64 - (8 * size));
  Constant scalar{fmt::format("i{}", 8 * size), std::to_string(bits), {}, size};
  if (size == 4 && random() % 2 == 0) {
    const float real = static_cast<float>(bits) / 4096;
    scalar.type = "float";
    scalar.value = fmt::format("0x{:016X}", std::bit_cast<std::uint64_t>(double{real}));
    bits = std::bit_cast<std::int32_t>(real);
  }
  for (std::size_t at = 0; at < size; ++at) scalar.bytes.push_back(bits >> (8 * at));
  return scalar;
}

Constant random_constant(std::mt19937_64& random, int depth) {
  const auto form = depth == 0 ? 0 : random() % 4;
  if (form == 0) return random_scalar(random);
  const bool is_array = form == 1;
  const bool is_packed = form == 2;
  Constant whole;
  const auto pad_to = [&](std::size_t alignment) {
    while (whole.bytes.size() % alignment != 0) whole.bytes.push_back(0);
  };
  std::vector<std::string> types;
  std::vector<std::string> values;
  Constant part;
  for (auto count = 1 + (random() % 4); count > 0; --count) {
    if (!is_array || types.empty()) part = random_constant(random, depth - 1);
    if (!is_packed) whole.alignment = std::max(whole.alignment, part.alignment);
    pad_to(is_packed ? 1 : part.alignment);
    const bool is_zero = random() % 5 == 0;
    for (const std::uint8_t byte : part.bytes) whole.bytes.push_back(is_zero ? 0 : byte);
    types.push_back(part.type);
    values.push_back(part.type + " " + (is_zero ? "zeroinitializer" : part.value));
  }
  pad_to(whole.alignment);
  const char* brackets = is_array ? "[{}]" : is_packed ? "<{{ {} }}>" : "{{ {} }}";
  whole.type = is_array ? fmt::format("[{} x {}]", types.size(), part.type)
                        : fmt::format(fmt::runtime(brackets), fmt::join(types, ", "));
  whole.value = fmt::format(fmt::runtime(brackets), fmt::join(values, ", "));
  return whole;
}

TEST(Ir, ConstantsReachThePtxByteForByte) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 300; ++round) {
    const Constant constant = random_constant(random, 3);
    const std::string text =
        fmt::format("@g = addrspace(1) global {} {}\n", constant.type, constant.value);
    SCOPED_TRACE(text);
    ptx::Variable variable = ptx::parse(lower(ir::parse(text), {.file = "k.cu"})).variables.at(0);
    variable.initial.resize(variable.size());
    ASSERT_EQ(variable.initial, constant.bytes);
    ASSERT_EQ(variable.alignment, constant.alignment);
  }
}

}  // namespace
}  // namespace smemlab::clang
