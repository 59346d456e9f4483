// Convolves n numbers with seven weights.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 16);
  Inputs inputs(argc, argv);
  Buffer<int> in(n, inputs.numbers(n, 1, 9 * inputs.scale(3'000'000, 0)));
  Buffer<int> weights(7, inputs.different(inputs.scale(20'000'000, 1), 11));
  Buffer<int> out(n, [](int) { return -99999; });

  convolve<<<groups(n, 64), 64>>>(in.device(), weights.device(), out.device(), n);

  return verdict(count_wrong("out", out, [&](int i) {
    int sum = 0;
    for (int j = i - 3; j <= i + 3; ++j) sum += j >= 0 && j < n ? weights[j - i + 3] * in[j] : 0;
    return sum;
  }));
}
