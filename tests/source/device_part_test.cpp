#include "source/device_part.h"

#include <gmock/gmock.h>

#include <random>

namespace smemlab::source {
namespace {

struct Declaration {
  std::string_view text;
  bool for_device;
};

constexpr std::array<Declaration, 15> declarations{{
    {"#include <cuda_fp16.h>", true},
    {"#define TILE 16", true},
    {"constexpr int size = 4;", true},
    {"constexpr int twice(int n) { return 2 * n; }", true},
    {"struct Pair { int a; __device__ int first() const { return a; } };", true},
    {"__constant__ float weights[] = {1, 2};", true},
    {"__host__ __device__ inline int same(int n) { return n; }", true},
    {"template <int N = 2> __global__ void sum(int* out) { out[0] = '}'; /* } */ }", true},
    {"extern \"C\" __global__ void __launch_bounds__(64) fill(int* p) { printf(\"{\"); }", true},
    {"#include <iostream>", false},
    {"int main() {\n  sum<<<1, 2>>>(nullptr);\n  puts(\"__global__ }\");\n}", false},
    {"template <typename T> void show(const T& x) { std::cout << x; }", false},
    {"static std::vector<int> results{1, 2};", false},
    {"void check(int status) { if (status) { puts(\"__device__\"); } }", false},
    {"__host__ void only_there() {}", false},
}};

std::string blanked(std::string_view text) {
  std::string blanks(text);
  std::ranges::replace_if(blanks, [](char byte) { return byte != '\n'; }, ' ');
  return blanks;
}

TEST(DevicePart, KeepsWhatAKernelCanUseInItsPlaceAndNothingElse) {
  std::mt19937 random(3);
  for (int round = 0; round < 500; ++round) {
    std::string source;
    std::string expected;
    const bool in_namespace = random() % 3 == 0;
    if (in_namespace) source = expected = "namespace lab {\n";
    for (auto count = random() % 8; count > 0; --count) {
      const auto& [text, for_device] = declarations[random() % declarations.size()];
      source.append(text) += '\n';
      expected.append(for_device ? std::string(text) : blanked(text)) += '\n';
    }
    const char* end = in_namespace ? "}\n" : "";
    ASSERT_EQ(device_part(source + end), expected + end) << source;
  }
}

TEST(DevicePart, AVariableAtFileScopeIsTheHostsIfItCanChange) {
  for (const std::string variable :
       {"int errors = 0;", "static FILE* log = fopen(\"a\", \"w\");", "float* a, b[4];"}) {
    EXPECT_EQ(device_part("#define N 4\nvoid f() {}\n" + variable),
              "#define N 4\n" + blanked("void f() {}\n" + variable));
  }
  for (const char* kept :
       {"const int size = 4;", "typedef struct { int a; } Pair, *Pairs;", "struct A { int a; };",
        "enum Side { left, right };", "#define FIXED const\nFIXED int size = 4;",
        "extern __shared__ int pool[];", "using Row = float[4];"}) {
    EXPECT_EQ(device_part(kept), kept);
  }
}

TEST(DevicePart, OnlyEverBlanksBytes) {
  std::mt19937 random(4);
  std::string all;
  for (const Declaration& each : declarations) all.append(each.text) += '\n';
  for (int round = 0; round < 2000; ++round) {
    std::string source = all;
    for (int cut = 0; cut < 3; ++cut) source.erase(random() % source.size(), random() % 40);
    const std::string part = device_part(source);
    ASSERT_TRUE(std::ranges::equal(source, part, [](char before, char after) {
      return after == before || (after == ' ' && before != '\n');
    })) << source;
  }
}

TEST(DevicePart, AnEditIsTheDevicesOnlyInsideItsFunctions) {
  const std::string source = R"(#define N 8
__device__ int table[2] = {1, 2};
__host__ __device__ int twice(int x) { return 2 * x; }
__device__ int next(int x) { return x + 3; }
__global__ void kernel(int* out) { if (out) { out[0] = 4; } }
int main() { int i = 5; return i + +i; }
)";
  const auto only_device = [&](std::string_view old, std::string_view with) {
    return differ_only_on_device(source,
                                 std::string(source).replace(source.find(old), old.size(), with));
  };
  EXPECT_TRUE(only_device("x + 3", "x\n - 3"));
  EXPECT_TRUE(only_device("= 4; }", "= 5; } else { /* } */ }"));
  EXPECT_TRUE(only_device("int main", "// A comment\nint main"));
  for (const auto& [old, with] : {std::pair("8", "9"),
                                  {"{1,", "{0,"},
                                  {"2 * x", "x"},
                                  {"int* out", "long* out"},
                                  {"5", "6"},
                                  {"+ +", "++"},
                                  {"4; }", "4;"},
                                  {"= 4;", "= 4;\n#undef N\n"}}) {
    EXPECT_FALSE(only_device(old, with)) << old;
  }
}

}  // namespace
}  // namespace smemlab::source
