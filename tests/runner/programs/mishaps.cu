// Goes wrong in the way that its argument names. A "here" comment marks the line to report.
#include <unistd.h>

#include <cassert>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

__global__ void racy(int* result) {
  __shared__ int cell;
  cell = threadIdx.x;
  *result = cell;
}

__global__ void spin(volatile int* flag) {
  while (*flag != -1) continue;  // here: kernel-loop
}

__global__ void doubt(int value) {
  assert(value == 1);  // here: kernel-assert
}

__global__ void nothing() {}

void overflow_stack() {
  volatile char large[1 << 29];
  large[0] = 1;  // here: stack
}

void mishap(const std::string& name, int* data) {
  int* volatile null = nullptr;
  if (name == "null") *null = 1;                 // here: null
  if (name == "device-pointer") *data = 1;       // here: device-pointer
  if (name == "assert") assert(null);            // here: assert
  if (name == "ignored") nothing<<<1, 2048>>>();  // here: ignored
  while (name == "host-loop") continue;          // here: host-loop
  while (name == "flood") printf("%4000d\n", 1);  // here: flood
  if (name == "heap") {
    void* volatile block = malloc(8);
    free(block);
    free(block);  // here: heap
  }
  if (name == "stack") overflow_stack();
  if (name == "kernel-loop") spin<<<1, 32>>>(data);
  if (name == "kernel-assert") doubt<<<1, 1>>>(2);
  if (name == "killed") raise(SIGKILL);
  if (name == "asked") nothing<<<1, 2048>>>(), cudaGetLastError();
  if (name == "late") {
    for (int launch = 0; launch < 2000; ++launch) nothing<<<1, 1>>>();
    abort();
  }
  if (name == "orphan") {
    const pid_t child = fork();
    if (child == 0) pause();
    fprintf(stderr, "%d", child);
  }
}

int main(int argc, char** argv) {
  const std::string name = argv[1];
  if (name == "idle") {
    char folder[4096];
    printf("%s|%s|%d|%d", getcwd(folder, sizeof folder), argv[2], getchar(),
           getenv("SMEMLAB_RUN") != nullptr);
    return 3;
  }
  int *data, result;
  cudaMalloc(&data, sizeof(int));
  racy<<<1, 64>>>(data);
  cudaMemcpy(&result, data, sizeof result, cudaMemcpyDeviceToHost);
  printf("so far");
  mishap(name, data);
}
