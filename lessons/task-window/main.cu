// The largest number in each of n windows of eight.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 17);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(10'000'000);
  Buffer<int> in(n + 7, inputs.numbers(n + 7, -99 * scale, 99 * scale));
  Buffer<int> out(n, [](int) { return -99999; });

  window_max<<<groups(n, 64), 64>>>(in.device(), out.device(), n);

  return verdict(count_wrong("out", out, [&](int i) {
    int best = in[i];
    for (int k = 1; k < 8; ++k) best = in[i + k] > best ? in[i + k] : best;
    return best;
  }));
}
