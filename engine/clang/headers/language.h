// What CUDA C++ has without any include: its qualifiers, its types and its built-in variables.
#define __CUDACC__ 1
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
// A section's name reaches the IR. Clang wants another one for each variable that may be `const`.
#define SMEMLAB_QUOTED(text) #text
#define SMEMLAB_SECTION(name, number) section(name SMEMLAB_QUOTED(number))
#define __constant__ __attribute__((constant, SMEMLAB_SECTION("constant", __COUNTER__)))
#define __managed__ __attribute__((device, SMEMLAB_SECTION("managed", __COUNTER__)))
#define __grid_constant__
#define __forceinline__ inline
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define NULL __null
#define offsetof(type, member) __builtin_offsetof(type, member)

// A function of these headers has no lines, so what it does is told at the user's call.
#define SMEMLAB_DEVICE __attribute__((device, nodebug)) inline
#define SMEMLAB_ANYWHERE __attribute__((host, device, nodebug)) inline

// A function that the user may write again: theirs is then preferred to this template.
#define SMEMLAB_YIELDING template <int = 0>

typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef long clock_t;
typedef unsigned int uint;
// A class that the device shares with the host may have these as members.
typedef struct CUstream_st* cudaStream_t;
typedef struct CUevent_st* cudaEvent_t;

#define CHAR_BIT 8
#define SCHAR_MAX __SCHAR_MAX__
#define SHRT_MAX __SHRT_MAX__
#define INT_MAX __INT_MAX__
#define LONG_MAX __LONG_MAX__
#define LLONG_MAX __LONG_LONG_MAX__
#define SCHAR_MIN (-SCHAR_MAX - 1)
#define SHRT_MIN (-SHRT_MAX - 1)
#define INT_MIN (-INT_MAX - 1)
#define LONG_MIN (-LONG_MAX - 1)
#define LLONG_MIN (-LLONG_MAX - 1)
#define UCHAR_MAX __UINT8_MAX__
#define USHRT_MAX __UINT16_MAX__
#define UINT_MAX __UINT32_MAX__
#define ULONG_MAX __UINT64_MAX__
#define ULLONG_MAX (LLONG_MAX * 2ULL + 1)

#define SMEMLAB_VECTORS(name, T)                                                           \
  struct name##1 { T x; };                                                                 \
  struct __align__(2 * sizeof(T)) name##2 { T x, y; };                                     \
  struct name##3 { T x, y, z; };                                                           \
  struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; };          \
  SMEMLAB_ANYWHERE name##1 make_##name##1(T x) { return {x}; }                             \
  SMEMLAB_ANYWHERE name##2 make_##name##2(T x, T y) { return {x, y}; }                     \
  SMEMLAB_ANYWHERE name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }             \
  SMEMLAB_ANYWHERE name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
SMEMLAB_VECTORS(char, signed char)
SMEMLAB_VECTORS(uchar, unsigned char)
SMEMLAB_VECTORS(short, short)
SMEMLAB_VECTORS(ushort, unsigned short)
SMEMLAB_VECTORS(int, int)
SMEMLAB_VECTORS(uint, unsigned)
SMEMLAB_VECTORS(long, long)
SMEMLAB_VECTORS(ulong, unsigned long)
SMEMLAB_VECTORS(longlong, long long)
SMEMLAB_VECTORS(ulonglong, unsigned long long)
SMEMLAB_VECTORS(float, float)
SMEMLAB_VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;
  SMEMLAB_ANYWHERE constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1)
      : x(x), y(y), z(z) {}
  SMEMLAB_ANYWHERE constexpr dim3(uint3 all) : x(all.x), y(all.y), z(all.z) {}
  SMEMLAB_ANYWHERE constexpr operator uint3() const { return {x, y, z}; }
};

// The lowering turns their loads into reads of special registers.
extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
extern const __device__ int warpSize;

extern "C" {
__host__ __device__ int printf(const char* format, ...);
__host__ __device__ void* malloc(size_t size);
__host__ __device__ void free(void* block);
__host__ __device__ void __assertfail(const char* test, const char* file, unsigned line,
                                      const char* function, size_t letter_size);
SMEMLAB_ANYWHERE void* memcpy(void* to, const void* from, size_t size) {
  __builtin_memcpy(to, from, size);
  return to;
}
SMEMLAB_ANYWHERE void* memset(void* to, int byte, size_t size) {
  __builtin_memset(to, byte, size);
  return to;
}
}


SMEMLAB_DEVICE void* operator new(size_t size) { return malloc(size); }
SMEMLAB_DEVICE void* operator new[](size_t size) { return malloc(size); }
SMEMLAB_DEVICE void* operator new(size_t, void* place) noexcept { return place; }
SMEMLAB_DEVICE void operator delete(void* block) noexcept { free(block); }
SMEMLAB_DEVICE void operator delete[](void* block) noexcept { free(block); }

namespace std {
using ::size_t, ::ptrdiff_t, ::printf, ::malloc, ::free, ::memcpy, ::memset;

// Clang fills in these two members for a list in braces.
template <typename T>
class initializer_list {
  const T* first_ = nullptr;
  size_t size_ = 0;

 public:
  SMEMLAB_ANYWHERE constexpr const T* begin() const { return first_; }
  SMEMLAB_ANYWHERE constexpr const T* end() const { return first_ + size_; }
  SMEMLAB_ANYWHERE constexpr size_t size() const { return size_; }
};
}

// The body of a function that is one PTX instruction, and the register that each type needs.
#define SMEMLAB_IN_int "r"
#define SMEMLAB_IN_uint "r"
#define SMEMLAB_IN_float "f"
#define SMEMLAB_IN_double "d"
#define SMEMLAB_IN_long "l"
#define SMEMLAB_IN_size_t "l"
#define SMEMLAB_IN___int64 "l"
#define SMEMLAB_IN___uint64 "l"
#define SMEMLAB_IN___uint16 "h"
typedef long long __int64;
typedef unsigned long long __uint64;
typedef unsigned short __uint16;
#define SMEMLAB_GIVES(R, text, ...)                                 \
  {                                                                 \
    R result;                                                       \
    asm volatile(text : "=" SMEMLAB_IN_##R(result) : __VA_ARGS__); \
    return result;                                                  \
  }
#define SMEMLAB_OF_1(R, name, T, opcode) \
  SMEMLAB_ANYWHERE R name(T a) SMEMLAB_GIVES(R, opcode " %0, %1;", SMEMLAB_IN_##T(a))
#define SMEMLAB_OF_2(R, name, T, opcode) \
  SMEMLAB_ANYWHERE R name(T a, T b)      \
      SMEMLAB_GIVES(R, opcode " %0, %1, %2;", SMEMLAB_IN_##T(a), SMEMLAB_IN_##T(b))
#define SMEMLAB_OF_3(R, name, T, opcode)                                                    \
  SMEMLAB_ANYWHERE R name(T a, T b, T c) SMEMLAB_GIVES(R, opcode " %0, %1, %2, %3;",        \
                                                       SMEMLAB_IN_##T(a), SMEMLAB_IN_##T(b), \
                                                       SMEMLAB_IN_##T(c))
