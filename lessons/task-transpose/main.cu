// Transposes a matrix of n rows.
#include "../host.h"
#include "../inputs.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "rows", 6);
  Inputs inputs(argc, argv);
  const int scale = inputs.scale(10'000'000);
  const int columns = argument(argc, argv, "columns", 9);
  Buffer<int> in(n * columns, inputs.numbers(n * columns, 10, 99 * scale));
  Buffer<int> out(n * columns, [](int) { return -99999; });

  transpose<<<dim3(groups(columns, 16), groups(n, 16)), dim3(16, 16)>>>(in.device(), out.device(),
                                                                        n, columns);

  return verdict(count_wrong("out", out, [&](int i) { return in[i % n * columns + i / n]; }));
}
