// A sort by Thrust, whose kernels race on purpose.
#include <thrust/device_vector.h>
#include <thrust/sort.h>
#include <thrust/sequence.h>
#include <cstdio>

int main() {
  thrust::device_vector<int> keys(20000);
  thrust::sequence(keys.begin(), keys.end(), 20000, -1);
  thrust::sort(keys.begin(), keys.end());
  printf("%d\n", static_cast<int>(keys[0]));
}
