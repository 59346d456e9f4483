// The running total of a bill with n lines.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 16);
  Inputs inputs(argc, argv);
  Buffer<short> counts(n, inputs.numbers(n, 1, 9));
  Buffer<int> prices(n, inputs.numbers(n, 10, 40 * inputs.scale(10'000)));
  Buffer<int> out(n);

  const int bytes = 4 * groups(n * (sizeof(short) + sizeof(int)), 4);
  bill<<<1, n, bytes>>>(counts.device(), prices.device(), out.device(), n);

  int total = 0;
  return verdict(count_wrong("out", out, [&](int k) { return total += counts[k] * prices[k]; }));
}
