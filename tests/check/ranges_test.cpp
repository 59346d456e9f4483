#include <gtest/gtest.h>

#include <bitset>
#include <random>

#include "check/global/usage.h"

namespace smemlab::check {
namespace {

TEST(Ranges, AgreeWithABitForEachByte) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    Ranges ranges;
    std::bitset<8 * segment_size> bits;
    for (unsigned count = random() % 20; count > 0; --count) {
      const unsigned start = random() % 400;
      const unsigned size = 1 + (random() % 100);
      ranges.add(start, size);
      for (unsigned byte = start; byte < start + size; ++byte) bits.set(byte);
    }
    ASSERT_EQ(ranges.bytes(), bits.count());
    for (unsigned byte = 0; byte < bits.size(); ++byte)
      ASSERT_EQ(((ranges.in_page(byte - (byte % page_size))[byte % page_size / segment_size] >>
                  (byte % segment_size)) &
                 1) != 0,
                bits[byte]);
  }
}

}  // namespace
}  // namespace smemlab::check
