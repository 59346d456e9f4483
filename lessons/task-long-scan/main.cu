// The inclusive prefix sums of up to 4,096 numbers, in three launches.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 70);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(50'000);
  const int blocks = groups(n, 64);
  Buffer<int> in(n, inputs.numbers(n, 1, 9 * scale));
  Buffer<int> totals(blocks), scanned(blocks), whole(1);
  Buffer<int> out(n, [](int) { return -99999; });

  scan_blocks<<<blocks, 64>>>(in.device(), out.device(), totals.device(), n);
  scan_blocks<<<1, 64>>>(totals.device(), scanned.device(), whole.device(), blocks);
  add_earlier<<<blocks, 64>>>(out.device(), scanned.device(), n);

  Buffer<int> expected(blocks);
  for (int i = 0; i < n; ++i) expected[i / 64] += in[i];
  const int wrong = count_wrong("totals", totals, [&](int block) { return expected[block]; });
  int sum = 0;
  return verdict(wrong + count_wrong("out", out, [&](int i) { return sum += in[i]; }));
}
