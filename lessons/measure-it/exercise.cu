// The sums of n overlapping windows of five numbers.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 64);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(10'000'000);
  Buffer<int> in(n + 4, inputs.numbers(n + 4, -9 * scale, 30 * scale));
  Buffer<int> out(n);

  window_sums<<<groups(n, 64), 64>>>(in.device(), out.device(), n);

  return verdict(count_wrong(
      "out", out, [&](int i) { return in[i] + in[i + 1] + in[i + 2] + in[i + 3] + in[i + 4]; }));
}
