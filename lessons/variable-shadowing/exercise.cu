// Subtracts the lowest of n values from each of them.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 48);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(5'000'000);
  Buffer<int> in(n, inputs.numbers(n, -20 * scale, 200 * scale));
  Buffer<int> out(n, [](int) { return -1; });

  level<<<1, n>>>(in.device(), out.device(), n);

  int lowest = in[0];
  for (int k = 1; k < n; ++k) lowest = in[k] < lowest ? in[k] : lowest;
  return verdict(count_wrong("out", out, [&](int k) { return in[k] - lowest; }));
}
