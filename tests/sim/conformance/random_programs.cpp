#include <initializer_list>

#include "support/random.h"
#include "tests/sim/conformance/forms.h"

namespace smemlab::sim::conformance {
namespace {

/// Writes code as a debug build has it: the variables `%t0` to `%t3` are copied in and out of
/// registers that are written once. Numbers are drawn inside braces, which fix their order.
class ProgramWriter {
 public:
  explicit ProgramWriter(Random& random) : random_(random) {}

  std::string write() {
    text_ = "mov.b32 %t0, $1; mov.b32 %t1, $2; mov.b32 %t2, $3; mov.b32 %t3, $4; ";
    statements(0, {"7", "$1"}, {});
    return ".reg .b32 n<" + std::to_string(names_) + ">; " + text_ +
           "mad.lo.s32 $0, %t0, 31, %t1; mad.lo.s32 $0, $0, 31, %t2; mad.lo.s32 $0, $0, 31, %t3";
  }

 private:
  using Names = std::vector<std::string>;

  std::string pick(const Names& names) { return names[random_.below(names.size())]; }
  std::string variable() { return "%t" + std::to_string(random_.below(4)); }
  std::string fresh(const char* prefix) { return prefix + std::to_string(names_++); }

  void line(std::initializer_list<std::string> parts) {
    for (const std::string& part : parts) text_ += part;
    text_ += "; ";
  }

  void test() {
    line({"and.b32 $0, ", variable(), ", ", pick({"1", "6", "48"})});
    line({"setp.", pick({"eq", "ne"}), ".b32 %q0, $0, 0"});
  }

  void assignment(Names& values) {
    const std::string copy = fresh("n");
    const std::string result = fresh("n");
    line({"mov.b32 ", copy, ", ", pick({variable(), variable(), pick(values)})});
    line({pick({"add.s32 ", "sub.s32 ", "xor.b32 ", "mul.lo.s32 ", "max.u32 "}), result, ", ", copy,
          ", ", pick(values)});
    values.insert(values.end(), {copy, result});
    const std::string guard = pick({"", "", "@%q0 ", "@!%q0 "});
    if (!guard.empty()) test();
    line({guard, "mov.b32 ", variable(), ", ", pick({result, result, pick(values)})});
  }

  void choice(unsigned depth, const Names& values, const Names& exits) {
    const std::string otherwise = fresh("L");
    const std::string end = fresh("L");
    test();
    line({"@%q0 bra ", otherwise});
    statements(depth + 1, values, exits);
    line({"bra ", exits.empty() ? end : pick({end, pick(exits)})});
    text_ += otherwise + ": ";
    statements(depth + 1, values, exits);
    text_ += end + ": ";
  }

  void loop(unsigned depth, const Names& values, Names exits) {
    const std::string left = fresh("n");
    const std::string head = fresh("L");
    const std::string end = fresh("L");
    exits.insert(exits.end(), {head, end});
    line({"and.b32 ", left, ", ", variable(), ", 3"});
    line({head, ": sub.s32 ", left, ", ", left, ", 1; setp.lt.s32 %q0, ", left, ", 0; @%q0 bra ",
          end});
    statements(depth + 1, values, exits);
    line({"bra ", head});
    text_ += end + ": ";
  }

  /// `values` are known here, and `exits` are the labels of a `break` or a `continue`.
  void statements(unsigned depth, Names values, const Names& exits) {
    for (unsigned left = depth == 0 ? 6 : 1 + random_.below(3); left > 0; --left) {
      const unsigned kind = depth < 3 ? random_.below(5) : 2;
      if (kind == 0) {
        choice(depth, values, exits);
      } else if (kind == 1) {
        loop(depth, values, exits);
      } else {
        assignment(values);
      }
    }
  }

  Random& random_;
  std::string text_;
  unsigned names_ = 1;
};

}  // namespace

std::vector<Form> random_programs(std::uint64_t seed, unsigned count) {
  Random random(seed);
  std::vector<Form> forms;
  while (forms.size() < count) {
    forms.push_back({ProgramWriter(random).write(), {"b32", "b32", "b32", "b32", "b32"}});
  }
  return forms;
}

}  // namespace smemlab::sim::conformance
