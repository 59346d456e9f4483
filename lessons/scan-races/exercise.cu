// Sorts n different keys, for n up to 101.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 40);
  Inputs inputs(argc, argv);
  Buffer<int> in(n, inputs.different(inputs.scale(100'000'000), 101));
  Buffer<int> out(n);

  rank_sort<<<1, n, 2 * n * sizeof(int)>>>(in.device(), out.device(), n);

  int previous = 0;
  return verdict(count_wrong("out", out, [&](int) {
    int next = 1'000'000'000;
    for (int k = 0; k < n; ++k) next = in[k] > previous && in[k] < next ? in[k] : next;
    return previous = next;
  }));
}
