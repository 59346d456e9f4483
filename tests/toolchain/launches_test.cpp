#include "toolchain/launches.h"

#include <gmock/gmock.h>

#include <random>

#include "model/npy.h"
#include "source/launches.h"
#include "support/error.h"

namespace smemlab::toolchain {
namespace {

std::string damaged(std::string text, std::mt19937& random) {
  constexpr std::string_view bytes = "<>()[]{},:=*'\" 09x\n";
  for (unsigned changes = 1 + (random() % 3); changes > 0 && !text.empty(); --changes) {
    text.replace(random() % text.size(), random() % 4, random() % 2,
                 bytes[random() % bytes.size()]);
  }
  return text;
}

TEST(Launches, KeepTheSourcesLinesOrAreRefused) {
  const std::string source =
      "template <int N>\n__global__ void k(const float* in, int (*out)[8], int n) {}\n";
  const std::string launch = "k<4><<<dim3(2, 2), 32, 64>>>(in:float[8][8]=ramp, int[8][8]=zero, 8)";
  std::mt19937 random(14);
  unsigned refused = 0;
  for (int turn = 0; turn < 2000; ++turn) {
    std::ignore = source::suggest_launch(damaged(source, random));
    try {
      EXPECT_THAT(with_launches(source, std::array{damaged(launch, random)}),
                  testing::StartsWith(source));
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_THAT(refused, testing::AllOf(testing::Gt(0U), testing::Lt(2000U)));
}

TEST(Launches, ANumPyFileGivesNoMoreThanItHoldsOrIsRefused) {
  const std::string header = "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 3), }\n";
  const std::string file = std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) +
                           '\0' + header + "\1\2\3\4\5\6";
  EXPECT_THAT(model::read_npy(file, "a.npy").numbers, testing::ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(model::read_npy(file, "a.npy").shape, testing::ElementsAre(2, 3));
  std::mt19937 random(14);
  for (int turn = 0; turn < 2000; ++turn) {
    try {
      EXPECT_LT(model::read_npy(damaged(file, random), "a.npy").numbers.size(), file.size());
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr("a.npy"));
    }
  }
}

}  // namespace
}  // namespace smemlab::toolchain
