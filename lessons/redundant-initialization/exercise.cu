// Each thread of a 16 x 4 block makes its own weighted sum of n weights.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 80);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(50'000);
  Buffer<int> source(n, inputs.numbers(n, -3 * scale, 9 * scale));
  Buffer<int> out(64);

  weigh<<<1, dim3(16, 4)>>>(source.device(), out.device(), n);

  return verdict(count_wrong("out", out, [&](int i) {
    int sum = 0;
    for (int k = 0; k < n; ++k) sum += source[k] * (k % 7 + i % 16 + i / 16);
    return sum;
  }));
}
