// Takes the prefix sums of a row of ones, so element i should end as i + 1.
#include "../host.h"

int main(int argc, char** argv) {
  const int n = argument(argc, argv, "length", 40);
  const int blocks = argument(argc, argv, "blocks", 1);
  Buffer<int> in(blocks * n, [](int) { return 1; });
  Buffer<int> out(blocks * n);

  const int* from = in.device();
  int* to = out.device();
  const int threads = 32 * groups(n, 32);
  scan<<<blocks, threads>>>(from, to, n);

  // Each block scanned only its own n elements, so add the total of the blocks before it.
  out.download();
  for (int block = 1; block < blocks; ++block) {
    const int total_before = out[block * n - 1];
    printf("block %d starts after a total of %d\n", block, total_before);
    for (int t = 0; t < n; ++t) out[block * n + t] += total_before;
  }
  return verdict(
      count_wrong("out", out.size(), [&](int i) { return out[i]; }, [](int i) { return i + 1; }));
}
