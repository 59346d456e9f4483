// Uses the CUDA runtime as course programs do, and checks each answer. The argument picks a part.
// Built with plain nvcc and run on a GPU, it shows that the expected answers are NVIDIA's own.
// Managed memory is used only with -DMANAGED, since shared GPU servers may forbid it.
#include <cstdio>
#include <cstring>
#include <iostream>
#include <map>
#include <numeric>
#include <string>
#include <thread>
#include <vector>

int failures = 0;

void check(bool holds, int line, const char* found) {
  if (!holds) std::printf("line %d: %s\n", line, found);
  failures += !holds;
}

void expect(cudaError_t wanted, cudaError_t code, int line) {
  check(code == wanted, line, cudaGetErrorName(code));
  cudaGetLastError();
}

#define CHECK(condition) check(condition, __LINE__, #condition)
#define EXPECT(wanted, call) expect(wanted, call, __LINE__)
#define OK(call) EXPECT(cudaSuccess, call)
#define EXPECT_LAUNCH(wanted, ...) EXPECT(wanted, (__VA_ARGS__, cudaGetLastError()))

struct Matrix {
  int width;
  float* elements;
};

__constant__ int weights[4] = {1, 2, 3, 4};
__device__ int total = 5;

template <typename T>
__global__ void add(T* data, T step) {
  data[threadIdx.x] += step;
}

namespace {
__global__ void number(Matrix matrix) { matrix.elements[threadIdx.x] = threadIdx.x * matrix.width; }
}  // namespace

static __global__ void weigh() { total += weights[0] + weights[3]; }
__global__ void __launch_bounds__(64) bounded() {}
__global__ void trap() { __trap(); }

__global__ void use_last_byte(char* result, int size) {
  __shared__ char fixed[1024];
  extern __shared__ char dynamic[];
  fixed[size % 1024] = dynamic[size - 1] = 42;
  __syncthreads();
  *result = fixed[size % 1024] + dynamic[size - 1];
}

template <typename T>
T fetch(const T* device) {
  T value{};
  cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
  return value;
}

void memory() {
  int *first, *second, *pinned, *mapped;
  OK(cudaMalloc(&first, 64));
  OK(cudaMalloc(&second, 64));
  OK(cudaMemset(first, 1, 64));
  OK(cudaMemcpy(second, first + 1, 8, cudaMemcpyDeviceToDevice));
  OK(cudaMemcpyPeer(second + 2, 0, second + 1, 0, 4));
  CHECK(fetch(second + 1) == 0x01010101 && fetch(second + 2) == 0x01010101);

  OK(cudaHostAlloc(&pinned, 64, cudaHostAllocMapped));
  OK(cudaMemcpy(pinned, first, 64, cudaMemcpyDefault));
  OK(cudaHostGetDevicePointer(&mapped, pinned, 0));
  add<<<1, 16>>>(mapped, 1);
  OK(cudaDeviceSynchronize());
  CHECK(pinned[15] == 0x01010102);

  cudaPointerAttributes attributes;
  OK(cudaPointerGetAttributes(&attributes, pinned));
  CHECK(attributes.type == cudaMemoryTypeHost);
  OK(cudaPointerGetAttributes(&attributes, &failures));
  CHECK(attributes.type == cudaMemoryTypeUnregistered);
  OK(cudaFreeHost(pinned));
  for (int* pointer : {first, second, static_cast<int*>(nullptr)}) OK(cudaFree(pointer));
}

void pitched() {
  int host[2][3][5], back[2][3][5] = {}, *rows;
  std::iota(&host[0][0][0], &host[0][0][0] + 30, 0);
  size_t pitch;
  OK(cudaMallocPitch(&rows, &pitch, 20, 3));
  OK(cudaMemcpy2D(rows, pitch, host, 20, 20, 3, cudaMemcpyHostToDevice));
  OK(cudaMemset2D(rows, pitch, 0, 4, 3));
  OK(cudaMemcpy2D(back, 20, rows, pitch, 20, 3, cudaMemcpyDeviceToHost));
  CHECK(pitch == 512 && back[0][2][0] == 0 && back[0][2][4] == 14);

  cudaMemcpy3DParms copy = {};
  copy.extent = make_cudaExtent(20, 3, 2);
  OK(cudaMalloc3D(&copy.dstPtr, copy.extent));
  copy.srcPtr = make_cudaPitchedPtr(host, 20, 5, 3);
  copy.kind = cudaMemcpyHostToDevice;
  OK(cudaMemcpy3D(&copy));
  CHECK(fetch(static_cast<int*>(copy.dstPtr.ptr) + 4 * copy.dstPtr.pitch / 4 + 2) == host[1][1][2]);
}

void symbols() {
  int value = 40, *address;
  size_t size;
  OK(cudaMemcpyToSymbol(weights, &value, 4, 12));
  weigh<<<1, 1>>>();
  OK(cudaMemcpyFromSymbol(&value, total, 4));
  OK(cudaGetSymbolAddress(reinterpret_cast<void**>(&address), total));
  OK(cudaGetSymbolSize(&size, weights));
  CHECK(value == 46 && fetch(address) == 46 && size == 16);
}

#ifdef MANAGED
__managed__ int shared_with_host[2] = {7, 8};
__global__ void bump() { shared_with_host[1] *= 2; }
#endif

void managed() {
#ifdef MANAGED
  int* data;
  OK(cudaMallocManaged(&data, 64));
  data[3] = 4;
#if CUDART_VERSION < 13000
  const int device = 0;
#else
  const cudaMemLocation device{cudaMemLocationTypeDevice, 0};
#endif
  OK(cudaMemAdvise(data, 64, cudaMemAdviseSetPreferredLocation, device));
  OK(cudaMemPrefetchAsync(data, 64, device, 0));
  OK(cudaStreamAttachMemAsync(nullptr, data, 0, cudaMemAttachGlobal));
  shared_with_host[1] += 1;
  add<<<1, 16>>>(data, 2);
  bump<<<1, 1>>>();
  add<<<1, 2>>>(shared_with_host, 1);
  OK(cudaDeviceSynchronize());
  CHECK(data[3] == 6 && shared_with_host[0] == 8 && shared_with_host[1] == 19);
  OK(cudaFree(data));
#endif
}

void reset() {
  int value, *gone;
  OK(cudaMalloc(&gone, 4));
  weigh<<<1, 1>>>();
  OK(cudaDeviceReset());
  EXPECT(cudaErrorInvalidValue, cudaFree(gone));
  OK(cudaMemcpyFromSymbol(&value, total, 4));
  CHECK(value == 5);
}

void streams() {
  cudaStream_t stream;
  cudaEvent_t start, end;
  Matrix matrix{3};
  float host[4] = {}, milliseconds = -1;
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  OK(cudaEventCreate(&start));
  OK(cudaEventCreate(&end));
  EXPECT(cudaErrorInvalidResourceHandle, cudaEventElapsedTime(&milliseconds, start, end));
  OK(cudaMalloc(&matrix.elements, sizeof host));
  OK(cudaEventRecord(start, stream));
  void* arguments[] = {&matrix};
  OK(cudaLaunchKernel(number, 1, 4, arguments, 0, stream));
  OK(cudaMemcpyAsync(host, matrix.elements, sizeof host, cudaMemcpyDeviceToHost, stream));
  OK(cudaLaunchHostFunc(stream, [](void* data) { static_cast<float*>(data)[3] += 1; }, host));
  OK(cudaEventRecord(end, stream));
  OK(cudaEventSynchronize(end));
  OK(cudaEventElapsedTime(&milliseconds, start, end));
  CHECK(host[3] == 10 && milliseconds > 0);
  OK(cudaEventDestroy(start));
  OK(cudaStreamDestroy(stream));
}

void threads() {
  int* data;
  OK(cudaMallocHost(&data, 16));
  std::memset(data, 0, 16);
  std::vector<std::thread> workers;
  for (int worker = 0; worker < 4; ++worker) {
    workers.emplace_back([=] {
      for (int round = 0; round < 25; ++round) add<<<1, 1>>>(data + worker, worker);
      cudaSetDevice(-1);
    });
  }
  for (std::thread& worker : workers) worker.join();
  OK(cudaGetLastError());
  OK(cudaDeviceSynchronize());
  CHECK(data[1] == 25 && data[3] == 75);
}

void device() {
  cudaDeviceProp all;
  cudaFuncAttributes kernel;
  int blocks, grid, block;
  char* result;
  OK(cudaGetDeviceProperties(&all, 0));
  CHECK(all.name[0] != 0 && all.warpSize == 32 && all.maxThreadsDim[2] == 64);
  CHECK(all.sharedMemPerBlock == 49152 && all.totalGlobalMem > 0);
  OK(cudaFuncGetAttributes(&kernel, use_last_byte));
  CHECK(kernel.sharedSizeBytes == 1024 && kernel.maxDynamicSharedSizeBytes == 48128);
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, add<int>, 256, 0));
  CHECK(blocks == all.maxThreadsPerMultiProcessor / 256);
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, add<int>, 32, 40000));
  CHECK(blocks == all.sharedMemPerMultiprocessor / 41000);
  size_t room;
  OK(cudaOccupancyAvailableDynamicSMemPerBlock(&room, add<int>, 8, 32));
  CHECK(room > 0 && room <= all.sharedMemPerMultiprocessor / 8);
  OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, bounded));
  CHECK(block == 64 && grid >= all.multiProcessorCount);

  const auto more = cudaFuncAttributeMaxDynamicSharedMemorySize;
  OK(cudaMalloc(&result, 1));
  EXPECT_LAUNCH(cudaErrorInvalidValue, use_last_byte<<<1, 1, 48129>>>(result, 48129));
  EXPECT(cudaErrorInvalidValue, cudaFuncSetAttribute(use_last_byte, more, 1 << 20));
  OK(cudaFuncSetAttribute(use_last_byte, more, 60000));
  EXPECT_LAUNCH(cudaSuccess, use_last_byte<<<1, 1, 60000>>>(result, 60000));
  CHECK(fetch(result) == 84);
}

void errors() {
  int host[64], *data;
  cudaDeviceProp all;
  EXPECT(cudaErrorMemoryAllocation, cudaMalloc(&data, size_t{1} << 50));
  OK(cudaMalloc(&data, 64));
  EXPECT(cudaErrorInvalidValue, cudaMemcpy(data, host, 68, cudaMemcpyHostToDevice));
  EXPECT(cudaErrorInvalidValue, cudaMemcpy(host, data, 64, cudaMemcpyHostToDevice));
  EXPECT(cudaErrorInvalidValue, cudaMemcpy(data, host, 64, cudaMemcpyDeviceToHost));
  EXPECT(cudaErrorInvalidValue, cudaMemcpy(nullptr, data, 4, cudaMemcpyDeviceToHost));
  EXPECT(cudaErrorInvalidMemcpyDirection, cudaMemcpy(data, host, 4, cudaMemcpyKind(7)));
  EXPECT(cudaErrorInvalidPitchValue, cudaMemcpy2D(data, 4, host, 8, 8, 2, cudaMemcpyHostToDevice));
  EXPECT(cudaErrorInvalidValue, cudaMemset(host, 0, 4));
  EXPECT(cudaErrorInvalidValue, cudaMemcpyToSymbol(weights, host, 20));
  EXPECT(cudaErrorInvalidSymbol, cudaMemcpyToSymbol("weights", host, 4));
  EXPECT(cudaErrorInvalidValue, cudaFree(host));
  EXPECT(cudaErrorInvalidValue, cudaFree(data + 1));
  EXPECT(cudaErrorInvalidDevice, cudaSetDevice(99));
  EXPECT(cudaErrorInvalidDevice, cudaDeviceEnablePeerAccess(99, 0));
  EXPECT(cudaErrorInvalidDevice, cudaGetDeviceProperties(&all, 99));

  const cudaError_t bad_shape =
      CUDART_VERSION < 13000 ? cudaErrorInvalidConfiguration : cudaErrorInvalidValue;
  EXPECT_LAUNCH(bad_shape, add<<<0, 1>>>(data, 1));
  EXPECT_LAUNCH(bad_shape, add<<<1, 0>>>(data, 1));
  EXPECT_LAUNCH(bad_shape, add<<<1, 2048>>>(data, 1));
  EXPECT_LAUNCH(bad_shape, add<<<1, dim3(64, 32)>>>(data, 1));
  EXPECT_LAUNCH(bad_shape, add<<<dim3(1, 65536), 1>>>(data, 1));
  EXPECT_LAUNCH(cudaErrorInvalidValue, bounded<<<1, 65>>>());
  bounded<<<1, 65>>>();
  CHECK(cudaDeviceSynchronize() == cudaSuccess && cudaPeekAtLastError() != cudaSuccess);
  CHECK(cudaGetLastError() != cudaSuccess && cudaGetLastError() == cudaSuccess);
  CHECK(std::strcmp(cudaGetErrorString(cudaErrorMemoryAllocation), "out of memory") == 0);
}

__global__ void take(size_t bytes, int* got) {
  void* memory = malloc(bytes);
  *got = memory != nullptr;
  free(memory);
}

__global__ void hold_many(float* data) {
  float held[96];
#pragma unroll
  for (int i = 0; i < 96; ++i) held[i] = static_cast<volatile float*>(data)[i];
#pragma unroll
  for (int i = 0; i < 96; ++i) static_cast<volatile float*>(data)[95 - i] = held[i];
}

void limits() {
  int *got, on_host[2], blocks;
  size_t size;
  OK(cudaDeviceGetLimit(&size, cudaLimitMallocHeapSize));
  CHECK(size == 8 << 20);
  OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 24 << 20));
  OK(cudaMalloc(&got, sizeof on_host));
  take<<<1, 1>>>(32 << 20, got);
  take<<<1, 1>>>(12 << 20, got + 1);
  OK(cudaMemcpy(on_host, got, sizeof on_host, cudaMemcpyDeviceToHost));
  CHECK(on_host[0] == 0 && on_host[1] == 1);

  cudaFuncAttributes attributes;
  OK(cudaFuncGetAttributes(&attributes, hold_many));
  CHECK(attributes.numRegs > 96 && attributes.numRegs <= 128 && attributes.maxThreadsPerBlock == 512);
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, hold_many, 256, 0));
  CHECK(blocks == 2);
  void* arguments[] = {&got};
  EXPECT(cudaErrorCooperativeLaunchTooLarge, cudaLaunchCooperativeKernel((void*)hold_many, 1 << 20, 32, arguments));
}

extern "C" cudaError_t cudaProfilerStart();
extern "C" cudaError_t cudaProfilerStop();

void settings() {
  int count, number, value, runtime, driver;
  unsigned flags;
  OK(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
  OK(cudaGetDeviceFlags(&flags));
  CHECK(flags == (cudaDeviceScheduleBlockingSync | cudaDeviceMapHost));
  EXPECT(cudaErrorInvalidValue, cudaSetDeviceFlags(1 << 20));
  OK(cudaGetDeviceCount(&count));
  OK(cudaGetDevice(&number));
  const cudaDeviceProp wishes = {};
  OK(cudaChooseDevice(&value, &wishes));
  CHECK(count >= 1 && number == 0 && value < count);
  OK(cudaDeviceCanAccessPeer(&value, 0, 0));
  CHECK(value == 0);
  EXPECT(cudaErrorInvalidDevice, cudaDeviceDisablePeerAccess(99));
  OK(cudaDeviceGetAttribute(&value, cudaDevAttrMaxThreadsPerBlock, 0));
  CHECK(value == 1024);
  EXPECT(cudaErrorInvalidValue, cudaDeviceGetAttribute(&value, cudaDeviceAttr(9999), 0));
  OK(cudaRuntimeGetVersion(&runtime));
  OK(cudaDriverGetVersion(&driver));
  CHECK(runtime == CUDART_VERSION && driver / 1000 >= runtime / 1000);
  size_t free, whole;
  OK(cudaMemGetInfo(&free, &whole));
  CHECK(free > 0 && free <= whole);

  cudaFuncCache preference;
  cudaSharedMemConfig banks;
  OK(cudaDeviceSetCacheConfig(cudaFuncCachePreferShared));
  OK(cudaDeviceGetCacheConfig(&preference));
  CHECK(preference == cudaFuncCachePreferShared);
  OK(cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeEightByte));
  OK(cudaDeviceGetSharedMemConfig(&banks));
  CHECK(banks == cudaSharedMemBankSizeFourByte);
  OK(cudaFuncSetCacheConfig(bounded, cudaFuncCachePreferL1));
  OK(cudaFuncSetSharedMemConfig(bounded, cudaSharedMemBankSizeFourByte));
  cudaFuncAttributes kernel;
  OK(cudaFuncSetAttribute(bounded, cudaFuncAttributePreferredSharedMemoryCarveout, 50));
  OK(cudaFuncGetAttributes(&kernel, bounded));
  CHECK(kernel.preferredShmemCarveout == 50);
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&count, add<int>, 256, 0));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&value, add<int>, 256, 0, cudaOccupancyDefault));
  CHECK(value == count);
  OK(cudaProfilerStart());
  OK(cudaProfilerStop());
#if CUDART_VERSION < 13000
  OK(cudaThreadSynchronize());
  OK(cudaThreadExit());
#endif
}

void queues() {
  int least, greatest, priority, called = 0, *data, step = 3;
  unsigned flags;
  cudaStream_t urgent, other;
  OK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
  OK(cudaStreamCreateWithPriority(&urgent, cudaStreamNonBlocking, -100));
  OK(cudaStreamGetPriority(urgent, &priority));
  OK(cudaStreamGetFlags(urgent, &flags));
  CHECK(least == 0 && greatest < 0 && priority == greatest && flags == cudaStreamNonBlocking);
  EXPECT(cudaErrorInvalidValue, cudaStreamCreateWithFlags(&other, 64));
  OK(cudaStreamCreate(&other));
  cudaStreamCaptureStatus capture;
  OK(cudaStreamIsCapturing(urgent, &capture));
  CHECK(capture == cudaStreamCaptureStatusNone);

  cudaMemPool_t pool;
  unsigned long long kept = 1 << 20;
  OK(cudaDeviceGetDefaultMemPool(&pool, 0));
  OK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept));
  OK(cudaMallocAsync(&data, 16, urgent));
  OK(cudaMemsetAsync(data, 0, 16, urgent));
  cudaEvent_t cleared;
  EXPECT(cudaErrorInvalidValue, cudaEventCreateWithFlags(&cleared, 64));
  OK(cudaEventCreateWithFlags(&cleared, cudaEventDisableTiming));
  OK(cudaEventQuery(cleared));
  OK(cudaEventRecordWithFlags(cleared, urgent, cudaEventRecordDefault));
  OK(cudaStreamWaitEvent(other, cleared, 0));
  cudaLaunchConfig_t launch = {};
  launch.gridDim = 1, launch.blockDim = 4, launch.stream = other;
  void* arguments[] = {&data, &step};
  OK(cudaLaunchKernelExC(&launch, (void*)add<int>, arguments));
  OK(cudaStreamAddCallback(other, [](cudaStream_t, cudaError_t code, void* to) { *static_cast<int*>(to) = 1 + code; }, &called, 0));
  OK(cudaStreamSynchronize(other));
  OK(cudaStreamQuery(other));
  CHECK(called == 1 && fetch(data + 3) == 3);
  float milliseconds;
  EXPECT(cudaErrorInvalidResourceHandle, cudaEventElapsedTime(&milliseconds, cleared, cleared));
  OK(cudaFreeAsync(data, other));
  OK(cudaStreamSynchronize(other));
  OK(cudaMemPoolTrimTo(pool, 0));
}

void queued_copies() {
  cudaStream_t stream;
  OK(cudaStreamCreate(&stream));
  static char host[2][3][4], back[2][3][4];
  std::iota(&host[0][0][0], &host[0][0][0] + 24, 0);
  cudaMemcpy3DParms copy = {};
  copy.extent = make_cudaExtent(4, 3, 2);
  OK(cudaMalloc3D(&copy.dstPtr, copy.extent));
  const cudaPitchedPtr volume = copy.dstPtr;
  OK(cudaMemset3D(volume, 100, copy.extent));
  copy.srcPtr = make_cudaPitchedPtr(host, 4, 4, 3);
  copy.extent.width = 3;
  copy.kind = cudaMemcpyHostToDevice;
  OK(cudaMemcpy3DAsync(&copy, stream));
  OK(cudaMemset3DAsync(volume, 101, make_cudaExtent(1, 1, 2), stream));
  OK(cudaMemset2DAsync(static_cast<char*>(volume.ptr) + 1, volume.pitch, 102, 1, 2, stream));
  OK(cudaMemcpyPeerAsync(static_cast<char*>(volume.ptr) + 2, 0, volume.ptr, 0, 1, stream));
  OK(cudaMemcpy2DAsync(back, 4, volume.ptr, volume.pitch, 4, 6, cudaMemcpyDeviceToHost, stream));
  static int value = 30, sum;
  OK(cudaMemcpyToSymbolAsync(weights, &value, 4, 0, cudaMemcpyHostToDevice, stream));
  weigh<<<1, 1, 0, stream>>>();
  OK(cudaMemcpyFromSymbolAsync(&sum, total, 4, 0, cudaMemcpyDeviceToHost, stream));
  OK(cudaStreamSynchronize(stream));
  CHECK(std::memcmp(back[0], "\145\146\145\144\4\146\6\144\10\11\12\144", 12) == 0);
  CHECK(back[1][0][0] == 101 && back[1][2][2] == 22 && back[1][2][3] == 100 && sum == 39);
}

void fault() {
  int* data;
  trap<<<1, 1>>>();
  EXPECT(cudaErrorLaunchFailure, cudaDeviceSynchronize());
  EXPECT(cudaErrorLaunchFailure, cudaMalloc(&data, 4));
  OK(cudaDeviceReset());
}

int main(int argc, char** argv) {
  const std::map<std::string, void (*)()> parts{
      {"memory", memory},   {"pitched", pitched}, {"symbols", symbols},
      {"reset", reset},     {"streams", streams}, {"threads", threads},
      {"device", device},   {"errors", errors},   {"fault", fault},
      {"managed", managed}, {"limits", limits},   {"settings", settings},
      {"queues", queues},   {"queued copies", queued_copies}};
  parts.at(argv[argc - 1])();
  std::cout << failures << " failures" << std::endl;
  return failures;
}
