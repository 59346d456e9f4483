// Each of n numbers minus the next, going round at the end.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 64);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(10'000'000);
  Buffer<int> in(n, inputs.numbers(n, -20 * scale, 99 * scale));
  Buffer<int> out(n, [](int) { return -999; });

  steps<<<1, n>>>(in.device(), out.device(), n);

  return verdict(count_wrong("out", out, [&](int t) { return in[t] - in[(t + 1) % n]; }));
}
