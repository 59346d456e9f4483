// The lowest number in each group of 128.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 128);
  Inputs inputs(argc, argv);
  Buffer<int> in(n, inputs.numbers(n, -999 * inputs.scale(1'000'000), 999));
  Buffer<int> out(groups(n, 128), [](int) { return -1000; });

  lowest<<<out.size(), 128>>>(in.device(), out.device(), n);

  return verdict(count_wrong("out", out, [&](int block) {
    int low = 1000;
    for (int i = block * 128; i < n && i < block * 128 + 128; ++i) low = in[i] < low ? in[i] : low;
    return low;
  }));
}
