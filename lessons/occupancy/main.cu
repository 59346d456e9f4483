// Reverses rows of 128 numbers, and asks the runtime how many blocks fit on a multiprocessor.
#include "../host.h"

int main(int argc, char** argv) {
  const int blocks = argument(argc, argv, "blocks", 1);
  Buffer<int> in(blocks * 128, [](int i) { return i % 1000; });
  Buffer<int> out(blocks * 128);

  cudaDeviceProp gpu;
  cudaFuncAttributes kernel;
  int resident = 0;
  cudaGetDeviceProperties(&gpu, 0);
  cudaFuncGetAttributes(&kernel, reverse);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, reverse, 128, 0);
  printf("A multiprocessor has %zu KB and holds %d threads.\n",
         gpu.sharedMemPerMultiprocessor / 1024, gpu.maxThreadsPerMultiProcessor);
  printf("A block takes %g KB, and a thread %d registers.\n", kernel.sharedSizeBytes / 1024.0,
         kernel.numRegs);
  printf("%d blocks fit: an occupancy of %d%%.\n", resident,
         100 * resident * 128 / gpu.maxThreadsPerMultiProcessor);

  reverse<<<blocks, 128>>>(in.device(), out.device());

  return verdict(count_wrong("out", out, [&](int i) { return in[i / 128 * 128 + 127 - i % 128]; }));
}
