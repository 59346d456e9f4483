// The exclusive prefix sums of n numbers.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 16);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(900'000);
  Buffer<int> in(n, inputs.numbers(n, 1, 9 * scale));
  Buffer<int> out(n, [](int) { return -99999; });

  scan<<<1, 128>>>(in.device(), out.device(), n);

  int sum = 0;
  return verdict(count_wrong("out", out, [&](int i) { return (sum += in[i]) - in[i]; }));
}
