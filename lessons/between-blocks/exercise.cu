// Finds the largest of n numbers.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 256);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(200'000);
  Buffer<int> in(n, inputs.numbers(n, 1, 9999 * scale));
  Buffer<int> top(1);

  largest<<<groups(n, 64), 64>>>(in.device(), top.device(), n);

  int best = 0;
  for (int i = 0; i < n; ++i) best = in[i] > best ? in[i] : best;
  return verdict(count_wrong("top", top, [&](int) { return best; }));
}
