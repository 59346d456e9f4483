// The dot product of two rows of n numbers.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 12);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(2'000);
  Buffer<int> a(n, inputs.numbers(n, 1, 9 * scale)), b(n, inputs.numbers(n, -9, 9));
  Buffer<int> out(1, [](int) { return -99999; });

  dot<<<1, 128>>>(a.device(), b.device(), out.device(), n);

  int sum = 0;
  for (int i = 0; i < n; ++i) sum += a[i] * b[i];
  return verdict(count_wrong("out", out, [&](int) { return sum; }));
}
