// Adds up n numbers in groups of 256.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 20);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(200'000);
  Buffer<int> in(n, inputs.numbers(n, -9 * scale, 30 * scale));
  Buffer<int> sums(groups(n, 256), [](int) { return -99999; });

  block_sums<<<sums.size(), 128>>>(in.device(), sums.device(), n);

  return verdict(count_wrong("sums", sums, [&](int block) {
    int sum = 0;
    for (int i = block * 256; i < n && i < block * 256 + 256; ++i) sum += in[i];
    return sum;
  }));
}
