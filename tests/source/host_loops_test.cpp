#include "source/host_loops.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

#include "support/text.h"

namespace smemlab::source {
namespace {

TEST(HostLoops, OnlyAFunctionThatJustComputesIsOptimised) {
  const std::string loop = " f(int* a) { for (int i = 0; i < 9; ++i) a[i] = i; }";
  for (const std::string head : {"void", "static inline void", "template <class T> void"})
    EXPECT_EQ(with_optimised_host_loops(head + loop),
              head + " __attribute__((optimize(2)))" + loop);
  for (const std::string& text :
       {"__global__ void" + loop, "HD void" + loop, "void __device__" + loop, "void*" + loop,
        std::string("void f() { for (;;) malloc(1); }"),
        std::string("void g() {} void f() { for (;;) g(); }"),
        std::string("void f() { for (;;) cudaFree(0); }")})
    EXPECT_EQ(with_optimised_host_loops(text), text);
}

TEST(HostLoops, AFunctionWithAResultIsOptimisedOnlyIfItEndsWithIt) {
  EXPECT_EQ(with_optimised_host_loops("bool f() { for (;;) {} return true; }"),
            "bool __attribute__((optimize(2))) f() { for (;;) {} return true; }");
  for (const std::string text : {"int f() { for (;;) {} }", "int f() { for (;;) if (a) return 1; }",
                                 "int main() { for (;;) {} return 0; }"})
    EXPECT_EQ(with_optimised_host_loops(text), text);
}

const std::string lambda_start = "[&] [[gnu::optimize(2)]] () { ";
const std::string lambda_end = " }();";

TEST(HostLoops, ANestThatJustComputesBecomesALambda) {
  const auto in_main = [](const std::string& text) { return "int main() { a(); " + text + " }"; };
  for (const std::string nest : {"for (;;) for (;;) if (a) b = fabs(c << 1);",
                                 "for (;;) { for (;;) { for (;;) {} break; } }"}) {
    EXPECT_EQ(with_optimised_nests(in_main(nest + nest)),
              in_main(lambda_start + nest + lambda_end + lambda_start + nest + lambda_end));
  }
  for (const std::string text :
       {"for (;;) ++a;", "for (;;) for (;;) return 1;", "for (;;) for (;;) CHECK(a);",
        "for (;;) for (;;) k<<<1, 1>>>(a);", "for (;;) for (;;) if (a) ++b; else ++c;",
        "\n#pragma omp parallel for\nfor (;;) for (;;) ++a;",
        "for (;;) {\n#if A\nfor (;;) ++a;\n#endif\n}", "for (;;) for (;;) do ++a; while (a);"})
    EXPECT_EQ(with_optimised_nests(in_main(text)), in_main(text));
  const std::string on_device = "__global__ void k() { for (;;) for (;;) ++a; }";
  EXPECT_EQ(with_optimised_nests(on_device), on_device);
}

TEST(HostLoops, AnyTextGainsOnlyPairsOfALambdasEnds) {
  const std::array pieces{
      "int main() {", "for (;;)", "for (;;)", "for", "{",     "}", "(", ")", ";", ";",
      "if (a)",       "\n",       "else",     "a",   "\n#x\n"};
  std::mt19937 random(7);
  for (int round = 0; round < 5000; ++round) {
    std::string text = pieces[0];
    for (auto left = random() % 16; left > 0; --left)
      text.append(" ").append(pieces.at(random() % pieces.size()));
    const std::string changed = with_optimised_nests(text);
    EXPECT_EQ(replace_all(replace_all(changed, lambda_start, ""), lambda_end, ""), text);
    EXPECT_EQ((changed.size() - text.size()) % (lambda_start + lambda_end).size(), 0) << text;
  }
}

}  // namespace
}  // namespace smemlab::source
