#include "source/host_loops.h"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace smemlab::source
