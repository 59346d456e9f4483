// Row r of the input holds 100 * (r + 1) plus the column.
#include "../host.h"

int main(int argc, char** argv) {
  const int rows = argument(argc, argv, "rows", 3);
  Buffer<int> in(rows * 16, [](int i) { return 100 * (i / 16 + 1) + i % 16; });
  Buffer<int> out(16);

  add_rows<<<1, 16>>>(in.device(), out.device(), rows);

  return verdict(count_wrong("out", out, [&](int t) {
    int sum = 0;
    for (int r = 0; r < rows; ++r) sum += in[r * 16 + 15 - t];
    return sum;
  }));
}
