// The prefix sums of up to 32 numbers.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 32);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(5'000'000);
  Buffer<int> in(n, inputs.numbers(n, -3 * scale, 9 * scale));
  Buffer<int> out(n);

  warp_scan<<<1, 32>>>(in.device(), out.device(), n);

  int sum = 0;
  return verdict(count_wrong("out", out, [&](int k) { return sum += in[k]; }));
}
