// Doubles n numbers.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 512);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(10'000'000);
  Buffer<int> in(n, inputs.numbers(n, -20 * scale, 99 * scale));
  Buffer<int> data(n, [&](int i) { return in[i]; });

  twice<<<groups(n, 512), 64>>>(data.device(), n);

  return verdict(count_wrong("data", data, [&](int i) { return 2 * in[i]; }));
}
