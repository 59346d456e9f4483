// members KERNEL CHANGED: runs one kernel, with member number CHANGED of the inputs made larger. It
// prints that member's name, and then each member of the output. Members 0 to 39 are those of `in`,
// and the rest those of `table`. No address and no branch depends on the data.
#include <cstdio>
#include <cstdlib>
#include <cstring>

constexpr int kCount = 8;

struct __align__(16) Mixed {
  double d;
  int i;
  short s;
  char a, b;
};

__constant__ Mixed table[kCount];

// Whole structs, through shared memory.
__global__ void reverse(const Mixed* in, Mixed* out) {
  __shared__ Mixed row[kCount];
  row[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = row[kCount - 1 - threadIdx.x];
}

// The same as raw words, which know nothing of the members.
__global__ void words(const Mixed* in, Mixed* out) {
  __shared__ Mixed row[kCount];
  reinterpret_cast<int4*>(row)[threadIdx.x] = reinterpret_cast<const int4*>(in)[threadIdx.x];
  __syncthreads();
  for (int k = 0; k < 2; ++k) {
    reinterpret_cast<long long*>(out)[2 * threadIdx.x + k] =
        reinterpret_cast<const long long*>(row)[2 * (threadIdx.x ^ 1) + k];
  }
}

__device__ Mixed regrouped(Mixed one, Mixed other) {
  one.a = other.b;
  one.i += other.s;
  return one;
}

// Through a local array and a call.
__global__ void calls(const Mixed* in, Mixed* out) {
  Mixed own[2];
  for (int k = 0; k < 2; ++k) own[k] = in[(threadIdx.x + 3 * k) % kCount];
  out[threadIdx.x] = regrouped(own[threadIdx.x % 2], own[1 - threadIdx.x % 2]);
}

__global__ void lookup(const Mixed* in, Mixed* out) {
  __shared__ Mixed row[kCount];
  row[threadIdx.x] = table[threadIdx.x / 2];
  row[threadIdx.x].d += in[threadIdx.x].d * table[7].s;
  __syncthreads();
  out[threadIdx.x] = row[kCount - 1 - threadIdx.x];
}

int main(int, char** argv) {
  Mixed inputs[2 * kCount], out[kCount] = {};
  for (int k = 0; k < 2 * kCount; ++k) inputs[k] = {k + 0.5, 3 * k, short(k + 1), char(k), 'b'};
  const int changed = atoi(argv[2]);
  if (changed >= 0) {
    Mixed& one = inputs[changed / 5];
    const int member = changed % 5;
    one.d += member == 0, one.i += member == 1, one.s += member == 2;
    one.a += member == 3, one.b += member == 4;
    printf("%s[%d].%c", changed < 5 * kCount ? "in" : "table", changed / 5 % kCount,
           "disab"[member]);
  }
  Mixed *device_in, *device_out;
  cudaMalloc(&device_in, sizeof out);
  cudaMalloc(&device_out, sizeof out);
  cudaMemcpy(device_in, inputs, sizeof out, cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(table, inputs + kCount, sizeof out);
  if (strcmp(argv[1], "reverse") == 0) reverse<<<1, kCount>>>(device_in, device_out);
  if (strcmp(argv[1], "words") == 0) words<<<1, kCount>>>(device_in, device_out);
  if (strcmp(argv[1], "calls") == 0) calls<<<1, kCount>>>(device_in, device_out);
  if (strcmp(argv[1], "lookup") == 0) lookup<<<1, kCount>>>(device_in, device_out);
  cudaMemcpy(out, device_out, sizeof out, cudaMemcpyDeviceToHost);
  for (int k = 0; k < kCount; ++k) {
    const double values[] = {out[k].d, 1.0 * out[k].i, 1.0 * out[k].s, 1.0 * out[k].a,
                             1.0 * out[k].b};
    for (int member = 0; member < 5; ++member)
      printf("\nout[%d].%c %g", k, "disab"[member], values[member]);
  }
}
