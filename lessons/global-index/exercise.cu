// The difference between each of n numbers and the one before it.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 150);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(10'000'000);
  Buffer<int> in(n, inputs.numbers(n, -20 * scale, 99 * scale));
  Buffer<int> out(n);

  differences<<<groups(n, 64), 64>>>(in.device(), out.device(), n);

  return verdict(count_wrong("out", out, [&](int i) { return in[i] - (i > 0 ? in[i - 1] : 0); }));
}
