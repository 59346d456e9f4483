#include "source/definitions.h"

#include <gmock/gmock.h>

#include <random>

#include "support/text.h"

namespace smemlab::source {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const std::string kernel_file =
    "#define TILE 16\n#define CELLS (TILE * TILE)\nconstexpr int kRadius = 2, kSpare = 1;\n"
    "struct Pair { int a; char b; };\ntypedef Pair Item;\nusing Sum = float;\n"
    "__global__ void k(int* out) { const int own = 3; *out = own; }\nconst int kLast = 9;\n";

std::set<std::string> after_edit(const char* from, const char* to) {
  return changed_definitions(kernel_file, replace_all(kernel_file, from, to));
}

TEST(ChangedDefinitions, IncludeThoseThatDependOnThem) {
  EXPECT_THAT(after_edit("16", "32"), ElementsAre("CELLS", "TILE"));
  EXPECT_THAT(after_edit("char b", "int b"), ElementsAre("Item", "Pair"));
  EXPECT_THAT(after_edit("float", "double"), ElementsAre("Sum"));
  EXPECT_THAT(after_edit("= 9", "= 8"), ElementsAre("kLast"));
}

TEST(ChangedDefinitions, LeaveOutBodiesCommentsAndNewNames) {
  EXPECT_THAT(after_edit("own = 3", "own = 4"), IsEmpty());
  EXPECT_THAT(after_edit(" 16", "   16 // cells a side\n#define NEW 1"), IsEmpty());
}

TEST(ChangedDefinitions, AreNoneBetweenAnyTextAndItself) {
  for (unsigned seed = 0; seed < 500; ++seed) {
    std::mt19937 random(seed);
    std::string text = kernel_file;
    for (int cuts = 0; cuts < 4; ++cuts) text.erase(random() % text.size(), random() % 8);
    EXPECT_THAT(changed_definitions(text, "// moved\n" + text), IsEmpty()) << text;
  }
}

}  // namespace
}  // namespace smemlab::source
