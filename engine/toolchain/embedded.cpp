#include "toolchain/embedded.h"

#include <fmt/format.h>

namespace smemlab::toolchain {
namespace {

// The layout of cudaDeviceProp differs between toolkits, so it is filled in under the user's own.
constexpr std::string_view glue = R"(
#include <cuda_runtime_api.h>
#include <string.h>

// Before any initialiser of the program's: if the GPU can't start, the simulator runs it instead.
void smemlab_start(void);
__attribute__((constructor(101))) static void start_first(void) { smemlab_start(); }

void** __cudaRegisterFatBinary(void* code);
void smemlab_device_name(char* name, size_t size);

void smemlab_register_unit(void (*register_names)(void**), void* code) {
  register_names(__cudaRegisterFatBinary(code));
}

static int attribute(enum cudaDeviceAttr which) {
  int value = 0;
  cudaDeviceGetAttribute(&value, which, 0);
  return value;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp* all, int device) {
  int first = 0;
  size_t unused = 0;
  const cudaError_t code = cudaDeviceGetAttribute(all ? &first : 0, cudaDevAttrWarpSize, device);
  if (code != cudaSuccess) return code;
  memset(all, 0, sizeof *all);
  smemlab_device_name(all->name, sizeof all->name);
  cudaMemGetInfo(&unused, &all->totalGlobalMem);
#define GET(field, which) all->field = attribute(cudaDevAttr##which)
  GET(warpSize, WarpSize);
  GET(major, ComputeCapabilityMajor);
  GET(minor, ComputeCapabilityMinor);
  GET(multiProcessorCount, MultiProcessorCount);
  GET(maxThreadsPerBlock, MaxThreadsPerBlock);
  GET(maxThreadsDim[0], MaxBlockDimX);
  GET(maxThreadsDim[1], MaxBlockDimY);
  GET(maxThreadsDim[2], MaxBlockDimZ);
  GET(maxGridSize[0], MaxGridDimX);
  GET(maxGridSize[1], MaxGridDimY);
  GET(maxGridSize[2], MaxGridDimZ);
  GET(maxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor);
  GET(maxBlocksPerMultiProcessor, MaxBlocksPerMultiprocessor);
  GET(sharedMemPerBlock, MaxSharedMemoryPerBlock);
  GET(sharedMemPerBlockOptin, MaxSharedMemoryPerBlockOptin);
  GET(sharedMemPerMultiprocessor, MaxSharedMemoryPerMultiprocessor);
  GET(reservedSharedMemPerBlock, ReservedSharedMemoryPerBlock);
  GET(regsPerBlock, MaxRegistersPerBlock);
  GET(regsPerMultiprocessor, MaxRegistersPerMultiprocessor);
  GET(totalConstMem, TotalConstantMemory);
  GET(l2CacheSize, L2CacheSize);
  GET(memoryBusWidth, GlobalMemoryBusWidth);
  GET(memPitch, MaxPitch);
  GET(textureAlignment, TextureAlignment);
  GET(texturePitchAlignment, TexturePitchAlignment);
  GET(asyncEngineCount, AsyncEngineCount);
  GET(concurrentKernels, ConcurrentKernels);
  GET(integrated, Integrated);
  GET(ECCEnabled, EccEnabled);
  GET(pciBusID, PciBusId);
  GET(pciDeviceID, PciDeviceId);
  GET(pciDomainID, PciDomainId);
  GET(canMapHostMemory, CanMapHostMemory);
  GET(unifiedAddressing, UnifiedAddressing);
  GET(managedMemory, ManagedMemory);
  GET(concurrentManagedAccess, ConcurrentManagedAccess);
  GET(streamPrioritiesSupported, StreamPrioritiesSupported);
  GET(globalL1CacheSupported, GlobalL1CacheSupported);
  GET(localL1CacheSupported, LocalL1CacheSupported);
  GET(cooperativeLaunch, CooperativeLaunch);
  GET(computePreemptionSupported, ComputePreemptionSupported);
#if CUDART_VERSION < 13000
  GET(clockRate, ClockRate);
  GET(memoryClockRate, MemoryClockRate);
  GET(deviceOverlap, GpuOverlap);
  GET(computeMode, ComputeMode);
  GET(kernelExecTimeoutEnabled, KernelExecTimeout);
#endif
  return cudaSuccess;
}

/* The linker sends the program's own allocations here, so that the runtime knows their sizes. */
void* smemlab_allocated(void* block, size_t size);
void* smemlab_allocated_unset(void* block, size_t size);
void* smemlab_freeing(void* block);
#define WRAP(result, name, parameters, call) \
  result __real_##name parameters;           \
  result __wrap_##name parameters { return call; }
WRAP(void*, malloc, (size_t size), smemlab_allocated_unset(__real_malloc(size), size))
WRAP(void*, calloc, (size_t n, size_t size), smemlab_allocated(__real_calloc(n, size), n * size))
WRAP(void*, realloc, (void* block, size_t size),
     smemlab_allocated(__real_realloc(smemlab_freeing(block), size), size))
WRAP(void*, _Znwm, (size_t size), smemlab_allocated_unset(__real__Znwm(size), size))
WRAP(void*, _Znam, (size_t size), smemlab_allocated_unset(__real__Znam(size), size))
WRAP(void, free, (void* block), __real_free(smemlab_freeing(block)))
WRAP(void, _ZdlPv, (void* block), __real__ZdlPv(smemlab_freeing(block)))
WRAP(void, _ZdaPv, (void* block), __real__ZdaPv(smemlab_freeing(block)))
WRAP(void, _ZdlPvm, (void* block, size_t size), __real__ZdlPvm(smemlab_freeing(block), size))
WRAP(void, _ZdaPvm, (void* block, size_t size), __real__ZdaPvm(smemlab_freeing(block), size))
)";

constexpr std::string_view prelude = R"(
#pragma once
#define CHAR_BIT 8
#define SCHAR_MIN (-128)
#define SCHAR_MAX 127
#define UCHAR_MAX 255
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MIN (-INT_MAX - 1)
#define INT_MAX 2147483647
#define UINT_MAX 4294967295U
#define LONG_MIN (-LONG_MAX - 1)
#define LONG_MAX 9223372036854775807L
#define ULONG_MAX 18446744073709551615UL
#define LLONG_MIN (-LLONG_MAX - 1)
#define LLONG_MAX 9223372036854775807LL
#define ULLONG_MAX 18446744073709551615ULL
// Only the first form is a constant, and older toolkits lack it.
#if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1209
#define SMEMLAB_FLOAT(bits) __builtin_bit_cast(float, bits)
#else
#define SMEMLAB_FLOAT(bits) __int_as_float(bits)
#endif
#define INFINITY SMEMLAB_FLOAT(0x7f800000)
#define NAN SMEMLAB_FLOAT(0x7fc00000)
#define M_E 2.71828182845904523536
#define M_LN2 0.693147180559945309417
#define M_LN10 2.30258509299404568402
#define M_LOG2E 1.44269504088896340736
#define M_PI 3.14159265358979323846
#define M_PI_2 (M_PI / 2)
#define M_PI_4 (M_PI / 4)
#define M_SQRT1_2 (M_SQRT2 / 2)
#define HUGE_VALF INFINITY
#define HUGE_VAL ((double)INFINITY)
#define M_SQRT2 1.41421356237309504880
#define offsetof(type, member) ((size_t)__INTADDR__(&((type*)0)->member))
#define register
typedef unsigned int uint;
// nvcc takes any two kinds of number for this one function.
template <class Base, class Power, class = decltype((double)Base(), (double)Power())>
__device__ double pow(Base base, Power power) { return pow((double)base, (double)power); }
namespace std {
using ::ptrdiff_t, ::size_t, ::memcpy, ::memset, ::printf;
using ::abs, ::ceil, ::cos, ::exp, ::fabs, ::floor, ::fma, ::fmax, ::fmin, ::fmod, ::isinf, ::isnan;
using ::log, ::log2, ::pow, ::round, ::sin, ::sqrt, ::tan, ::tanh;
using ::acos, ::asin, ::atan, ::atan2, ::cbrt, ::copysign, ::cosh, ::erf, ::exp2, ::expm1, ::hypot;
using ::isfinite, ::log10, ::log1p, ::rint, ::signbit, ::sinh, ::trunc;
using ::ceilf, ::cosf, ::expf, ::fabsf, ::floorf, ::fmaxf, ::fminf, ::logf, ::powf, ::sinf, ::sqrtf;
}
)";

constexpr std::string_view integers = R"(
#pragma once
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t, intptr_t;
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned int uint32_t;
typedef unsigned long uint64_t, uintptr_t;
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define INT64_MIN LONG_MIN
#define INT64_MAX LONG_MAX
#define UINT8_MAX UCHAR_MAX
#define UINT16_MAX USHRT_MAX
#define UINT32_MAX UINT_MAX
#define UINT64_MAX ULONG_MAX
#define SIZE_MAX ULONG_MAX
namespace std {
using ::int8_t, ::int16_t, ::int32_t, ::int64_t, ::intptr_t;
using ::uint8_t, ::uint16_t, ::uint32_t, ::uint64_t, ::uintptr_t;
}
)";

constexpr std::string_view floats = R"(
#pragma once
#define FLT_MIN 0x1p-126f
#define FLT_MAX 0x1.fffffep127f
#define FLT_EPSILON 0x1p-23f
#define DBL_MIN 0x1p-1022
#define DBL_MAX 0x1.fffffffffffffp1023
#define DBL_EPSILON 0x1p-52
)";

}  // namespace

std::string_view glue_source() { return glue; }

std::map<std::string, std::string> own_headers() {
  return {{
              "cublas_v2.h",
#include "cublas_v2.h.inc"
          },
          {
              "launch.cuh",
#include "launch.cuh.inc"
          }};
}

std::map<std::string, std::string> stand_in_headers() {
  std::map<std::string, std::string> headers{{"prelude.h", std::string(prelude)},
                                             {"cuda.h", ""},
                                             {"cuda_runtime.h", ""},
                                             {"device_launch_parameters.h", ""},
                                             {"stdint.h", std::string(integers)},
                                             {"float.h", std::string(floats)}};
  for (const char* name :
       {"assert", "float", "limits", "math", "stddef", "stdint", "stdio", "stdlib", "string"}) {
    headers.try_emplace(fmt::format("{}.h", name));
    headers.try_emplace(fmt::format("c{}", name), fmt::format("#include <{}.h>\n", name));
  }
  return headers;
}

}  // namespace smemlab::toolchain
