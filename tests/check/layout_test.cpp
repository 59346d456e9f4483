#include "tests/check/fixtures.h"

// The kinds that follow from where accesses go, and from declarations.
namespace smemlab::test {
namespace {

class Layout : public testing::Test, public Synthetic {
 protected:
  bool has(FindingKind kind) { return std::ranges::count(findings(), kind, &model::Finding::kind); }
  model::Finding overrun() { return only(FindingKind::out_of_bounds); }
};
using OutOfBounds = Layout;
using Misaligned = Layout;
using AliasedArrays = Layout;
using BankConflict = Layout;
using NoReuse = Layout;
using ShadowedVariable = Layout;

TEST_F(OutOfBounds, IntoANeighbourIsNothingElse) {
  const auto left = array("left", 64);
  const auto right = array("right", 64);
  store(3, all, left, own);
  store(3, all, left, [](int thread) { return thread == 5 ? 64 : thread; });
  load(4, {9}, right, 0);
  EXPECT_THAT(summary(), ElementsAre("out-of-bounds 3"));
  EXPECT_EQ(overrun().message,
            "thread 5 writes `left[64]` (line 3), past the end of `left`, which is `int[64]`; it "
            "lands on `right[0]`");
}

TEST_F(OutOfBounds, IsSeenWhenAKnownPatternMovesTooFar) {
  const auto tile = array("tile", 40);
  array("next", 40);
  for (const int by : {0, 8, 9, -2}) store(3, {0, 31}, tile, [&](int t) { return t + by; }, 0);
  EXPECT_EQ(overrun().count, 3);
}

TEST_F(OutOfBounds, GoesByAddressWhereTheOriginIsUnknown) {
  array("left", 16);
  array("right", 15);
  access({.site = 3, .lanes = 0xFFFFFFFF, .kind = model::EventKind::store, .width = 4},
         [](int thread) { return model::MemoryAddress(model::no_id, 4 * thread); });
  EXPECT_THAT(overrun().message, HasSubstr("thread 31 writes `right[15]`"));
  EXPECT_EQ(overrun().count, 1);
}

TEST_F(OutOfBounds, ExplainsAWrappedIndex) {
  store(3, all, array("tile", 64), [](int thread) { return thread - 1U; });
  EXPECT_THAT(overrun().message, HasSubstr("`tile[-1]`"));
  EXPECT_THAT(overrun().remedy, HasSubstr("went below 0"));
}

TEST_F(OutOfBounds, NamesAWrappedColumn) {
  const auto row = program.arrays[array("row", 8)].type;
  store(3, {0}, array("tile", 8, row), (3 * 8) + std::int64_t{0xFFFFFFFF});
  EXPECT_THAT(overrun().message, HasSubstr("`tile[3][-1]`"));
}

TEST_F(OutOfBounds, ExplainsAGlobalIndex) {
  launch.grid.x = 2;
  store(3, all, array("tile", 64), [](int thread) { return 64 + thread; });
  EXPECT_THAT(overrun().message, testing::StartsWith("in block 1, "));
  EXPECT_THAT(overrun().remedy, HasSubstr("Each block has its own `tile`"));
}

TEST_F(OutOfBounds, ExplainsAMissingSize) {
  store(3, all, dynamic_array("tile", 0), own);
  EXPECT_THAT(overrun().remedy, HasSubstr("`kernel<<<1, 64>>>` has none"));
}

TEST_F(OutOfBounds, ExplainsASizeInElements) {
  store(3, all, dynamic_array("tile", 64), own);
  EXPECT_THAT(overrun().remedy, HasSubstr("Multiply it by `sizeof(int)`"));
}

TEST_F(OutOfBounds, AsksForTheSizeThatEveryLineNeeds) {
  const auto pool = dynamic_array("pool", 128);
  store(3, all, pool, own);
  store(4, all, pool, [](int thread) { return 32 + thread; });
  EXPECT_THAT(overrun().remedy, HasSubstr("as far as 384 bytes"));
}

TEST_F(OutOfBounds, UsesThePointerThatTheLineNames) {
  const auto pool = dynamic_array("pool", 128);
  source(2, "int* limits = pool;");
  source(3, "int* weights = pool + 8 * sizeof(int);");
  source(4, "weights[t] = limits[0];");
  pointer("limits", 2, int_type, {pool, 0});
  pointer("weights", 3, int_type, {pool, 128});
  store(4, {3}, pool, 35);
  EXPECT_THAT(overrun().message, HasSubstr("`weights[3]`"));
  EXPECT_THAT(overrun().remedy, HasSubstr("counts elements, not bytes"));

  source(3, "int* weights = pool + threadIdx.y * 32;");
  EXPECT_THAT(overrun().message, HasSubstr("`pool[35]`"));
}

TEST_F(OutOfBounds, CoversGlobalMemory) {
  constexpr std::uint64_t start = 1 << 20;
  const std::array pointers{check::Handle{start, "out", pointer_to(int_type)}};
  const auto checker = check::make_checker(program, {});
  checker->host().regions().add({.start = start, .size = 160});
  checker->host().regions().pass(pointers);
  checker->begin_launch(launch);
  const auto block = checker->begin_block(0, 0);
  for (const unsigned thread : {40, 41}) {
    block->observe(
        model::StrayAccess{3, 0, 0, thread, true, false, 4, model::Space::global, start, 160, 160});
  }
  block->finish(model::BlockEnd::finished);
  const auto findings = checker->findings();
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].kind, FindingKind::out_of_bounds);
  EXPECT_EQ(findings[0].count, 2);
  EXPECT_THAT(
      findings[0].message,
      HasSubstr(
          "thread 40 writes `out[40]` (line 3), past the end of `out`, which has 40 elements"));
}

TEST_F(Misaligned, IsNothingElseAndLeavesNoUnwrittenBytes) {
  const auto pool = dynamic_array("pool", 16, char_type);
  const auto at = [&](std::int64_t offset) {
    return [=](int) { return model::MemoryAddress(pool, offset); };
  };
  access({.site = 3, .lanes = 3, .kind = model::EventKind::store, .width = 8}, at(4));
  access({.site = 4, .lanes = 1, .width = 8}, at(12));
  load(5, {7}, pool, 1);
  EXPECT_THAT(summary(), ElementsAre("misaligned 3", "out-of-bounds 4"));
}

TEST_F(AliasedArrays, NeedOneByteUnderTwoNames) {
  const auto keys = dynamic_array("keys", 512);
  const auto values = dynamic_array("values", 512);
  store(3, all, keys, own);
  store(4, all, values, [](int thread) { return 64 + thread; });
  barrier();
  EXPECT_THAT(summary(), IsEmpty());
  load(5, {0}, values, 3);
  EXPECT_THAT(summary(), ElementsAre("aliased-arrays 60 61"));
}

TEST_F(AliasedArrays, AreNotOneNameDeclaredTwice) {
  store(3, all, dynamic_array("pool", 256), own);
  load(4, all, dynamic_array("pool", 256), own);
  EXPECT_THAT(summary(), IsEmpty());
}

TEST_F(BankConflict, CountsTheExtraWavefronts) {
  const auto tile = array("tile", 32 * 33);
  store(3, {0, 31}, tile, [](int thread) { return 33 * thread; });
  EXPECT_FALSE(has(FindingKind::bank_conflict));
  store(4, {0, 31}, tile, [](int thread) { return (32 * thread) + 1; });
  const auto finding = only(FindingKind::bank_conflict);
  EXPECT_EQ(finding.message,
            "thread 0 writes `tile[1]` (line 4) and thread 1 writes `tile[33]`, both in bank 1, so "
            "their warp takes 32 wavefronts instead of 1");
  EXPECT_EQ(finding.count, 31);
}

TEST_F(BankConflict, IsNotSaidOfAtomicsOnOneCell) {
  const auto bins = array("bins", 64);
  atomic(3, all, bins, 0);
  EXPECT_FALSE(has(FindingKind::bank_conflict));
  atomic(4, all, bins, [](int thread) { return thread == 9 ? 32 : 0; });
  EXPECT_THAT(only(FindingKind::bank_conflict).message, HasSubstr("`bins[32]`"));
}

TEST_F(NoReuse, EndsWithOneReadOfAnotherThreadsValue) {
  const auto tile = array("tile", 64);
  array("unused", 4);
  store(3, all, tile, own);
  barrier();
  load(4, all, tile, own);
  EXPECT_EQ(only(FindingKind::no_reuse).locations[0].line, 60);
  load(5, {1}, tile, 0);
  EXPECT_FALSE(has(FindingKind::no_reuse));
}

TEST_F(NoReuse, IsNotSaidOfAnArrayWithAnError) {
  const auto tile = array("tile", 64);
  load(4, {0}, tile, 63);
  store(3, all, tile, own);
  EXPECT_FALSE(has(FindingKind::no_reuse));
}

TEST_F(ShadowedVariable, NeedsAnEarlierDeclarationInAnEnclosingScope) {
  program.scopes = {{model::no_id, "f"}, {0, "f"}, {0, "f"}, {1, "f"}, {model::no_id, "g"}};
  program.variables = {{"i", int_type, {0, 5}, 1},     {"i", int_type, {0, 9}, 2},
                       {"i", int_type, {0, 12}, 0},    {"i", int_type, {0, 20}, 4},
                       {"late", int_type, {0, 21}, 4}, {"late", int_type, {0, 30}, model::no_id}};
  EXPECT_THAT(summary(), IsEmpty());
  program.variables.push_back({"i", int_type, {0, 6}, 3});
  program.variables.push_back({"i", double_type, {0, 6}, 3});  // another template instance
  program.variables.push_back({"late", int_type, {0, 31}, 4});
  const auto findings = check::make_checker(program, {})->findings();
  ASSERT_EQ(findings.size(), 2);
  EXPECT_THAT(findings[0].variables, ElementsAre(6, 0));
  EXPECT_THAT(findings[1].message, HasSubstr("hides the file-scope `late` of line 30"));
}

TEST_F(ShadowedVariable, OnOneLineGoesByTheText) {
  program.scopes = {{model::no_id, "f"}, {0, "f"}};
  program.variables = {{"i", int_type, {0, 5}, 0}, {"i", int_type, {0, 5}, 1}};
  source(5, "for (int i = 0; i < n; ++i) f(i); int i = 0;");
  EXPECT_THAT(summary(), IsEmpty());
  source(5, "for (int i = 0; i < n; ++i) for (int i = 0; i < n; ++i) f(i);");
  EXPECT_THAT(summary(), ElementsAre("shadowed-variable 5"));
}

TEST_F(ShadowedVariable, FindsInTheTextWhatTheDebugInfoOmits) {
  program.variables = {{"v", int_type, {0, 9}, 0}};
  const auto hides = [&](const std::string& above,
                         const std::string& head = "__global__ void f() {") {
    program.files[0].text = head + "\n" + above +
                            std::string(6 - std::ranges::count(above, '\n'), '\n') +
                            "if (c) {\nint v = 1;\n}}";
    return has(FindingKind::shadowed_variable);
  };
  for (const char* code :
       {"int v;", "float a = f(1, 2), v;  // set below", "{\n  const char* v;"}) {
    EXPECT_TRUE(hides(code)) << code;
  }
  for (const char* code :
       {"{\nint v;\n}", "for (int v = 0; v < 2; ++v) g(v);", "#ifdef A\nint v;\n#endif",
        "#if A\nint v;\n#else", "/*\nint v;\n*/", "// int v;", "int a = b * v;", "a = 1 +\nb * v;",
        "g(a, v);", "return v;", "}\nint v;\nDEVICE void g() {",
        "}\nstruct S {\nint v;\nDEVICE S() {"}) {
    EXPECT_FALSE(hides(code)) << code;
  }
  EXPECT_FALSE(hides("int v;", "void on_host() {"));
}

}  // namespace
}  // namespace smemlab::test
