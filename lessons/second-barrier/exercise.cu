// For each of n numbers, counts the earlier ones that are above the mean.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 64);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(100'000);
  Buffer<int> in(n, inputs.numbers(n, -20 * scale, 99 * scale));
  Buffer<int> out(n, [](int) { return -1; });

  above_mean<<<1, n>>>(in.device(), out.device(), n);

  int total = 0;
  for (int k = 0; k < n; ++k) total += in[k];
  return verdict(count_wrong("out", out, [&](int t) {
    int count = 0;
    for (int k = 0; k < t; ++k) count += in[k] * n > total;
    return count;
  }));
}
