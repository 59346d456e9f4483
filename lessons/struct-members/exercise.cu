// How much its gain adds to each sample's neighbour.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 7);
  Inputs inputs(argc, argv);
  Buffer<Sample> in(n, [&](int) {
    return Sample{0.5 * inputs.any(1, 99 * inputs.scale(10'000'000)),
                  static_cast<short>(inputs.any(2, 9))};
  });
  Buffer<double> out(n);

  amplify<<<1, n, n * (sizeof(Sample) + sizeof(double))>>>(in.device(), out.device(), n);

  return verdict(count_wrong("out", out, [&](int t) {
    const Sample& next = in[(t + 1) % n];
    return next.value * (next.gain - 1);
  }));
}
