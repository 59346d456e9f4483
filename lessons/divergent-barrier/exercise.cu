// How far each of n numbers is below the largest.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 128);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(10'000'000);
  Buffer<int> in(n, inputs.numbers(n, 1, 99 * scale));
  Buffer<int> out(n, [](int) { return -1; });

  below_top<<<1, 128>>>(in.device(), out.device(), n);

  int largest = 0;
  for (int k = 0; k < n; ++k) largest = in[k] > largest ? in[k] : largest;
  return verdict(count_wrong("out", out, [&](int k) { return largest - in[k]; }));
}
