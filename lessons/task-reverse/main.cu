// Reverses n numbers.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 12);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(10'000'000);
  Buffer<int> data(n, inputs.numbers(n, -9 * scale, 99 * scale));
  Buffer<int> before(n, [&](int i) { return data[i]; });

  reverse<<<1, n>>>(data.device(), n);

  return verdict(count_wrong("data", data, [&](int i) { return before[n - 1 - i]; }));
}
