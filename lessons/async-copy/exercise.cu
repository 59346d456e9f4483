// Adds neighbours within blocks of 64.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 64);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(10'000'000);
  Buffer<int> in(n, inputs.numbers(n, -20 * scale, 99 * scale));
  Buffer<int> out(n);

  pairs<<<groups(n, 64), 64>>>(in.device(), out.device(), n);

  return verdict(count_wrong("out", out, [&](int i) {
    const int next = i / 64 * 64 + (i + 1) % 64;
    return in[i] + (next < n ? in[next] : 0);
  }));
}
