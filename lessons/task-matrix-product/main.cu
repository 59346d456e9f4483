// Multiplies two n x n matrices.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 6);
  Inputs inputs(argc, argv);
  Buffer<int> a(n * n, inputs.numbers(n * n, 1, 6 * inputs.scale(1'000'000, 0)));
  Buffer<int> b(n * n, inputs.numbers(n * n, -2, 5 * inputs.scale(1'000'000, 1)));
  Buffer<int> c(n * n, [](int) { return -99999; });

  multiply<<<dim3(groups(n, 8), groups(n, 8)), dim3(8, 8)>>>(a.device(), b.device(), c.device(), n);

  return verdict(count_wrong("c", c, [&](int i) {
    int sum = 0;
    for (int k = 0; k < n; ++k) sum += a[i / n * n + k] * b[k * n + i % n];
    return sum;
  }));
}
