// Adds up n numbers in groups of 64.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 100);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(1'000'000);
  Buffer<int> in(n, inputs.numbers(n, -9 * scale, 30 * scale));
  Buffer<int> sums(groups(n, 64));

  block_sums<<<sums.size(), 64>>>(in.device(), sums.device(), n);

  return verdict(count_wrong("sums", sums, [&](int block) {
    int sum = 0;
    for (int i = block * 64; i < n && i < block * 64 + 64; ++i) sum += in[i];
    return sum;
  }));
}
