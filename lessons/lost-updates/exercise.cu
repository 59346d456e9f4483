// Collects the odd ones among n different numbers. They may come back in any order.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "n", 64);
  Inputs inputs(argc, argv);
  Buffer<int> in(n, inputs.different(inputs.scale(100'000'000), 131));
  Buffer<int> out(n), found(1);

  keep_odd<<<1, n>>>(in.device(), out.device(), found.device());

  int odd = 0;
  for (int k = 0; k < n; ++k) odd += in[k] % 2;
  int wrong = count_wrong("found", found, [&](int) { return odd; });
  out.download();
  for (int k = 0; k < n; ++k) {
    int copies = 0;
    for (int place = 0; place < odd; ++place) copies += out[place] == in[k];
    wrong += copies != in[k] % 2;
  }
  return verdict(wrong);
}
