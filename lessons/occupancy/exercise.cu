// Adds up each 1,024 numbers.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 1024);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(20'000);
  Buffer<int> in(n, inputs.numbers(n, -20 * scale, 99 * scale));
  Buffer<int> out(groups(n, 1024));

  sums<<<groups(n, 1024), 64>>>(in.device(), out.device(), n);

  return verdict(count_wrong("out", out, [&](int block) {
    int sum = 0;
    for (int i = block * 1024; i < n && i < (block + 1) * 1024; ++i) sum += in[i];
    return sum;
  }));
}
