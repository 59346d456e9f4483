// Adds up n numbers in groups of 128.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  constexpr int threads = 128;
  const int n = argument(argc, argv, "n", threads);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(500'000);
  Buffer<int> in(n, inputs.numbers(n, -9 * scale, 30 * scale));
  Buffer<int> sums(groups(n, threads)), expected(sums.size());
  for (int i = 0; i < n; ++i) expected[i / threads] += in[i];

  block_sums<<<sums.size(), threads>>>(in.device(), sums.device(), n);

  return verdict(count_wrong("sums", sums, [&](int block) { return expected[block]; }));
}
