#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "tests/clang/compiled/compilers.h"

namespace smemlab::test {
namespace {

/// Writes kernels whose every operation has a defined result, or one that PTX defines.
class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  std::string kernel() {
    std::string body =
        "int i = in[t]; unsigned u = in[t + 64]; long long l = (long long)i * u;\n"
        "unsigned long long w = l + 5; short s = i; unsigned short h = u; signed char c = i >> 3;\n"
        "unsigned char b = u >> 5; bool p = i & 4; float x = reals[t]; double d = reals[t + 64];\n"
        "int row[4] = {1, i, 3}; Mixed m = {c, s, {x, 2}, l}; Mixed ms[2] = {m, m};\n";
    for (int count = 0; count < 10; ++count) {
      body += statement(2);
      body += fmt::format("out[t * 10 + {0}] = {1};\nresults[t * 10 + {0}] = tame({2});\n", count,
                          whole(2), real(2));
    }
    return "struct Mixed { signed char c; short s; float f[2]; long long l; };\n"
           "__device__ double tame(double x) { return fabs(x) < 1e9 ? x : 1; }\n"
           "__device__ Mixed turned(Mixed m, char by) { m.c += by; m.f[by & 1] /= 2; return m; "
           "}\n" +
           compute_kernel(body);
  }

 private:
  unsigned below(unsigned count) { return random_() % count; }
  const char* any(std::initializer_list<const char*> words) {
    return words.begin()[below(words.size())];
  }

  /// Fills each `{}`. Braces make the order of the random choices the same for every compiler.
  static std::string form(const char* pattern, const std::array<std::string, 4>& parts) {
    return fmt::format(fmt::runtime(pattern), parts[0], parts[1], parts[2], parts[3]);
  }

  std::string whole_variable() {
    return any({"i", "u", "l", "w", "s", "h", "c", "b", "row[b & 3]", "row[2]", "m.c", "m.s", "m.l",
                "ms[p].s"});
  }
  std::string real_variable() { return any({"x", "d", "m.f[1]", "ms[1].f[p]"}); }

  std::string whole(int depth) {
    if (depth == 0)
      return below(4) != 0 ? whole_variable()
                           : any({"1", "7", "255u", "(-3)", "4000000000LL", "p"});
    const int next = depth - 1;
    switch (below(8)) {
      case 0:
        return form("({} {} (({} & 63) + 1))", {whole(next), any({"/", "%"}), whole(next)});
      case 1:
        return form("({} {} ({} & 15))", {whole(next), any({"<<", ">>"}), whole(next)});
      case 2:
        return form("({}){}", {any({"char", "unsigned char", "short", "unsigned short", "int",
                                    "unsigned", "long", "bool"}),
                               whole(next)});
      case 3:
        return form("({}{})", {any({"-", "~", "!"}), whole(next)});
      case 4:
        return form("({} ? {} : {})", {test(next), whole(next), whole(next)});
      case 5:
        return form("({})tame({})", {any({"int", "long long"}), real(next)});
      default:
        return form("({} {} {})", {whole(next), any({"+", "-", "*", "&", "|", "^"}), whole(next)});
    }
  }

  std::string real(int depth) {
    if (depth == 0) return below(4) != 0 ? real_variable() : any({"0.1f", "3.0", "1.0f", "1e-3"});
    const int next = depth - 1;
    switch (below(6)) {
      case 0:
        return form("({}){}", {any({"float", "double"}), whole(next)});
      case 1:
        return form("({}{})", {any({"-", "(float)", "(double)"}), real(next)});
      case 2:
        return form("({} ? {} : {})", {test(next), real(next), real(next)});
      default:
        return form("({} {} {})", {real(next), any({"+", "-", "*", "/"}), real(next)});
    }
  }

  /// Never a constant: Clang leaves out the dead branch, and its variables with it.
  std::string test(int depth) {
    const char* relation = any({"<", "<=", ">", ">=", "==", "!="});
    switch (below(depth == 0 ? 2 : 3)) {
      case 0:
        return form("({} {} {})", {whole_variable(), relation, whole(depth)});
      case 1:
        return form("({} {} {})", {real_variable(), relation, real(depth)});
      default:
        return form("({} {} !{})", {test(depth - 1), any({"&&", "||"}), test(depth - 1)});
    }
  }

  std::string statement(int depth) {
    const int next = depth - 1;
    switch (below(depth == 0 ? 5 : 9)) {
      case 0:
        return form("{} {} {};\n",
                    {whole_variable(), any({"=", "+=", "-=", "*=", "^="}), whole(3)});
      case 1:
        return form("{} = tame({});\n", {real_variable(), real(3)});
      case 2:
        return form("{}{};\n", {whole_variable(), any({"++", "--", " >>= 1"})});
      case 3:
        return form("p = {};\n", {test(1)});
      case 4:
        return form("{} = turned({}, {});\n", {any({"m", "ms[p]"}), any({"m", "ms[0]"}), whole(1)});
      case 5:
        return form("if {} {{\n{}}} else {{\n{}}}\n", {test(1), statement(next), statement(next)});
      case 6:
        return form("for (int k = 0; k < 3 + t % 3; ++k) {{\n{}if {} {};\n{}}}\n",
                    {statement(next), test(0), any({"break", "continue"}), statement(next)});
      case 7:
        return form("{{ int k = t % 4;\ndo {{\n{}}} while (k-- > 0 && {}); }}\n",
                    {statement(next), test(0)});
      default:
        return form("switch ({} & 3) {{\ncase 0: {}case 2: {}break;\ndefault: {}}}\n",
                    {whole_variable(), statement(next), statement(next), statement(next)});
    }
  }

  std::mt19937 random_;
};

TEST(GeneratedKernels, GiveNvidiasOutputsBitForBit) {
  for (unsigned seed = 1; seed <= 10; ++seed) {
    const std::string kernel = Generator(seed).kernel();
    SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, kernel));
    EXPECT_THAT(expect_agreement(compute_request(kernel), {.work = 0.1}).problems,
                testing::IsEmpty());
  }
}

}  // namespace
}  // namespace smemlab::test
