// The functions on bits and numbers that are one instruction, or a few. Those with C's linkage have
// the names by which a formula knows them.
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define HUGE_VALF __builtin_inff()
#define HUGE_VAL __builtin_inf()
#define M_E 2.718281828459045235
#define M_LOG2E 1.442695040888963407
#define M_LOG10E 0.4342944819032518277
#define M_LN2 0.6931471805599453094
#define M_LN10 2.302585092994045684
#define M_PI 3.141592653589793238
#define M_PI_2 (M_PI / 2)
#define M_PI_4 (M_PI / 4)
#define M_1_PI 0.3183098861837906715
#define M_2_PI (2 * M_1_PI)
#define M_2_SQRTPI 1.128379167095512574
#define M_SQRT2 1.414213562373095049
#define M_SQRT1_2 (M_SQRT2 / 2)

// A signed and an unsigned number are compared as unsigned, and a float and a double as doubles.
#define SMEMLAB_MIXED(name, T, Other)                                              \
  SMEMLAB_YIELDING SMEMLAB_ANYWHERE T name(T a, Other b) { return name(a, (T)b); } \
  SMEMLAB_YIELDING SMEMLAB_ANYWHERE T name(Other a, T b) { return name((T)a, b); }
#define SMEMLAB_EXTREME(name)                                            \
  SMEMLAB_YIELDING SMEMLAB_OF_2(int, name, int, #name ".s32")            \
  SMEMLAB_YIELDING SMEMLAB_OF_2(uint, name, uint, #name ".u32")          \
  SMEMLAB_YIELDING SMEMLAB_OF_2(long, name, long, #name ".s64")          \
  SMEMLAB_YIELDING SMEMLAB_OF_2(size_t, name, size_t, #name ".u64")      \
  SMEMLAB_YIELDING SMEMLAB_OF_2(__int64, name, __int64, #name ".s64")    \
  SMEMLAB_YIELDING SMEMLAB_OF_2(__uint64, name, __uint64, #name ".u64")  \
  SMEMLAB_YIELDING SMEMLAB_OF_2(float, name, float, #name ".f32")        \
  SMEMLAB_YIELDING SMEMLAB_OF_2(double, name, double, #name ".f64")      \
  SMEMLAB_MIXED(name, uint, int)                                         \
  SMEMLAB_MIXED(name, size_t, long)                                      \
  SMEMLAB_MIXED(name, __uint64, __int64)                                 \
  SMEMLAB_MIXED(name, double, float)                                     \
  SMEMLAB_OF_2(uint, u##name, uint, #name ".u32")                        \
  SMEMLAB_OF_2(__int64, ll##name, __int64, #name ".s64")                 \
  SMEMLAB_OF_2(__uint64, ull##name, __uint64, #name ".u64")
SMEMLAB_EXTREME(min)
SMEMLAB_EXTREME(max)
SMEMLAB_YIELDING SMEMLAB_OF_1(int, abs, int, "abs.s32")
SMEMLAB_YIELDING SMEMLAB_OF_1(long, abs, long, "abs.s64")
SMEMLAB_YIELDING SMEMLAB_OF_1(__int64, abs, __int64, "abs.s64")
SMEMLAB_YIELDING SMEMLAB_OF_1(float, abs, float, "abs.f32")
SMEMLAB_YIELDING SMEMLAB_OF_1(double, abs, double, "abs.f64")

// Each in the four ways of rounding.
#define SMEMLAB_ROUNDED(OF, R, name, T, before, after) \
  OF(R, name##_rn, T, before ".rn" after)              \
  OF(R, name##_rz, T, before ".rz" after)              \
  OF(R, name##_ru, T, before ".rp" after)              \
  OF(R, name##_rd, T, before ".rm" after)
#define SMEMLAB_REAL(T, f, type)                        \
  SMEMLAB_OF_1(T, fabs##f, T, "abs" type)               \
  SMEMLAB_OF_1(T, sqrt##f, T, "sqrt.rn" type)           \
  SMEMLAB_OF_1(T, rsqrt##f, T, "rsqrt.approx" type)     \
  SMEMLAB_OF_1(T, floor##f, T, "cvt.rmi" type type)     \
  SMEMLAB_OF_1(T, ceil##f, T, "cvt.rpi" type type)      \
  SMEMLAB_OF_1(T, trunc##f, T, "cvt.rzi" type type)     \
  SMEMLAB_OF_1(T, rint##f, T, "cvt.rni" type type)      \
  SMEMLAB_OF_1(T, nearbyint##f, T, "cvt.rni" type type) \
  SMEMLAB_OF_1(long, lrint##f, T, "cvt.rni.s64" type)   \
  SMEMLAB_OF_1(__int64, llrint##f, T, "cvt.rni.s64" type) \
  SMEMLAB_OF_2(T, fmin##f, T, "min" type)               \
  SMEMLAB_OF_2(T, fmax##f, T, "max" type)               \
  SMEMLAB_OF_3(T, fma##f, T, "fma.rn" type)             \
  SMEMLAB_ANYWHERE T copysign##f(T size, T sign) SMEMLAB_GIVES(                           \
      T, "copysign" type " %0, %1, %2;", SMEMLAB_IN_##T(sign), SMEMLAB_IN_##T(size))      \
  SMEMLAB_ANYWHERE T round##f(T x) {                                                      \
    T half = copysign##f(0.5, x);                                                         \
    asm("add.rz" type " %0, %0, %1;" : "+" SMEMLAB_IN_##T(x) : SMEMLAB_IN_##T(half));     \
    return trunc##f(x);                                                                   \
  }                                                                                       \
  SMEMLAB_ANYWHERE long lround##f(T x) { return round##f(x); }                            \
  SMEMLAB_ANYWHERE __int64 llround##f(T x) { return round##f(x); }                        \
  SMEMLAB_ANYWHERE T fdim##f(T a, T b) { return a <= b ? 0 : a - b; }
#define SMEMLAB_ROUNDED_REAL(T, f, type)                                    \
  SMEMLAB_ROUNDED(SMEMLAB_OF_2, T, __##f##add, T, "add", type)              \
  SMEMLAB_ROUNDED(SMEMLAB_OF_2, T, __##f##sub, T, "sub", type)              \
  SMEMLAB_ROUNDED(SMEMLAB_OF_2, T, __##f##mul, T, "mul", type)              \
  SMEMLAB_ROUNDED(SMEMLAB_OF_2, T, __##f##div, T, "div", type)              \
  SMEMLAB_ROUNDED(SMEMLAB_OF_1, T, __##f##rcp, T, "rcp", type)              \
  SMEMLAB_ROUNDED(SMEMLAB_OF_1, T, __##f##sqrt, T, "sqrt", type)            \
  SMEMLAB_ROUNDED(SMEMLAB_OF_1, int, __##T##2int, T, "cvt", "i.s32" type)   \
  SMEMLAB_ROUNDED(SMEMLAB_OF_1, uint, __##T##2uint, T, "cvt", "i.u32" type) \
  SMEMLAB_ROUNDED(SMEMLAB_OF_1, __int64, __##T##2ll, T, "cvt", "i.s64" type) \
  SMEMLAB_ROUNDED(SMEMLAB_OF_1, __uint64, __##T##2ull, T, "cvt", "i.u64" type) \
  SMEMLAB_ROUNDED(SMEMLAB_OF_1, T, __ll2##T, __int64, "cvt", type ".s64")   \
  SMEMLAB_ROUNDED(SMEMLAB_OF_1, T, __ull2##T, __uint64, "cvt", type ".u64")

extern "C" {
SMEMLAB_REAL(float, f, ".f32")
SMEMLAB_REAL(double, , ".f64")
SMEMLAB_ROUNDED_REAL(float, f, ".f32")
SMEMLAB_ROUNDED_REAL(double, d, ".f64")
SMEMLAB_ROUNDED(SMEMLAB_OF_3, float, __fmaf, float, "fma", ".f32")
SMEMLAB_ROUNDED(SMEMLAB_OF_3, double, __fma, double, "fma", ".f64")
SMEMLAB_ROUNDED(SMEMLAB_OF_1, float, __int2float, int, "cvt", ".f32.s32")
SMEMLAB_ROUNDED(SMEMLAB_OF_1, float, __uint2float, uint, "cvt", ".f32.u32")
SMEMLAB_ROUNDED(SMEMLAB_OF_1, float, __double2float, double, "cvt", ".f32.f64")
SMEMLAB_OF_1(double, __int2double_rn, int, "cvt.rn.f64.s32")
SMEMLAB_OF_1(double, __uint2double_rn, uint, "cvt.rn.f64.u32")

SMEMLAB_OF_1(float, __int_as_float, int, "mov.b32")
SMEMLAB_OF_1(float, __uint_as_float, uint, "mov.b32")
SMEMLAB_OF_1(int, __float_as_int, float, "mov.b32")
SMEMLAB_OF_1(uint, __float_as_uint, float, "mov.b32")
SMEMLAB_OF_1(double, __longlong_as_double, __int64, "mov.b64")
SMEMLAB_OF_1(__int64, __double_as_longlong, double, "mov.b64")
SMEMLAB_ANYWHERE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
SMEMLAB_ANYWHERE int __double2loint(double x) { return __double_as_longlong(x); }
SMEMLAB_ANYWHERE double __hiloint2double(int high, int low)
    SMEMLAB_GIVES(double, "mov.b64 %0, {%1, %2};", "r"(low), "r"(high))

SMEMLAB_OF_1(long, labs, long, "abs.s64")
SMEMLAB_OF_1(__int64, llabs, __int64, "abs.s64")
SMEMLAB_OF_1(int, __popc, uint, "popc.b32")
SMEMLAB_OF_1(int, __popcll, __uint64, "popc.b64")
SMEMLAB_OF_1(int, __clz, int, "clz.b32")
SMEMLAB_OF_1(int, __clzll, __int64, "clz.b64")
SMEMLAB_OF_1(uint, __brev, uint, "brev.b32")
SMEMLAB_OF_1(__uint64, __brevll, __uint64, "brev.b64")
SMEMLAB_ANYWHERE int __ffs(int x) { return 32 - __clz(x & -x); }
SMEMLAB_ANYWHERE int __ffsll(__int64 x) { return 64 - __clzll(x & -x); }
SMEMLAB_OF_3(uint, __fns, uint, "fns.b32")
SMEMLAB_ANYWHERE uint __byte_perm(uint a, uint b, uint choice)
    SMEMLAB_GIVES(uint, "prmt.b32 %0, %1, %2, %3;", "r"(a), "r"(b), "r"(choice & 0x7777))
SMEMLAB_OF_3(uint, __funnelshift_l, uint, "shf.l.wrap.b32")
SMEMLAB_OF_3(uint, __funnelshift_r, uint, "shf.r.wrap.b32")
SMEMLAB_OF_3(uint, __funnelshift_lc, uint, "shf.l.clamp.b32")
SMEMLAB_OF_3(uint, __funnelshift_rc, uint, "shf.r.clamp.b32")
SMEMLAB_OF_2(int, __mul24, int, "mul24.lo.s32")
SMEMLAB_OF_2(uint, __umul24, uint, "mul24.lo.u32")
SMEMLAB_OF_2(int, __mulhi, int, "mul.hi.s32")
SMEMLAB_OF_2(uint, __umulhi, uint, "mul.hi.u32")
SMEMLAB_OF_2(__int64, __mul64hi, __int64, "mul.hi.s64")
SMEMLAB_OF_2(__uint64, __umul64hi, __uint64, "mul.hi.u64")
SMEMLAB_OF_3(uint, __sad, int, "sad.s32")
SMEMLAB_OF_3(uint, __usad, uint, "sad.u32")

SMEMLAB_OF_1(float, __saturatef, float, "cvt.sat.f32.f32")
SMEMLAB_OF_1(float, __sinf, float, "sin.approx.f32")
SMEMLAB_OF_1(float, __cosf, float, "cos.approx.f32")
SMEMLAB_OF_1(float, __log2f, float, "lg2.approx.f32")
SMEMLAB_OF_1(float, exp2f, float, "ex2.approx.f32")
SMEMLAB_OF_2(float, __fdividef, float, "div.approx.f32")
SMEMLAB_ANYWHERE float fdividef(float a, float b) { return a / b; }
SMEMLAB_ANYWHERE float __frsqrt_rn(float x) { return 1 / sqrt(x); }
SMEMLAB_ANYWHERE float __tanf(float x) { return __fdividef(__sinf(x), __cosf(x)); }
SMEMLAB_ANYWHERE float __expf(float x) { return exp2f(x * (float)M_LOG2E); }
SMEMLAB_ANYWHERE float __exp10f(float x) { return exp2f(x * (float)(M_LN10 * M_LOG2E)); }
SMEMLAB_ANYWHERE float __logf(float x) { return __log2f(x) * (float)M_LN2; }
SMEMLAB_ANYWHERE float __log10f(float x) { return __log2f(x) * (float)(M_LN2 * M_LOG10E); }
SMEMLAB_ANYWHERE float __powf(float x, float y) { return exp2f(y * __log2f(x)); }
SMEMLAB_ANYWHERE void __sincosf(float x, float* sine, float* cosine) {
  *sine = __sinf(x);
  *cosine = __cosf(x);
}
}
SMEMLAB_OF_3(int, __dp4a, int, "dp4a.s32.s32")
SMEMLAB_OF_3(uint, __dp4a, uint, "dp4a.u32.u32")

// C++ adds a form for floats. Its forms for integers and mixed arguments are the host's alone.
#define SMEMLAB_OVERLOAD_1(name)                             \
  SMEMLAB_ANYWHERE auto name(float x) { return name##f(x); } \
  namespace std { using ::name, ::name##f; }
#define SMEMLAB_OVERLOAD_2(name)                                          \
  SMEMLAB_ANYWHERE float name(float a, float b) { return name##f(a, b); } \
  namespace std { using ::name, ::name##f; }
SMEMLAB_OVERLOAD_1(fabs)
SMEMLAB_OVERLOAD_1(sqrt)
SMEMLAB_OVERLOAD_1(rsqrt)
SMEMLAB_OVERLOAD_1(floor)
SMEMLAB_OVERLOAD_1(ceil)
SMEMLAB_OVERLOAD_1(trunc)
SMEMLAB_OVERLOAD_1(rint)
SMEMLAB_OVERLOAD_1(nearbyint)
SMEMLAB_OVERLOAD_1(round)
SMEMLAB_OVERLOAD_1(lround)
SMEMLAB_OVERLOAD_1(lrint)
SMEMLAB_OVERLOAD_2(fmin)
SMEMLAB_OVERLOAD_2(fmax)
SMEMLAB_OVERLOAD_2(fdim)
SMEMLAB_OVERLOAD_2(copysign)
SMEMLAB_ANYWHERE float fma(float a, float b, float c) { return fmaf(a, b, c); }

SMEMLAB_ANYWHERE bool isnan(double x) { return x != x; }
SMEMLAB_ANYWHERE bool isinf(double x) { return fabs(x) == HUGE_VAL; }
SMEMLAB_ANYWHERE bool isfinite(double x) { return fabs(x) < HUGE_VAL; }
SMEMLAB_ANYWHERE bool signbit(double x) { return __double_as_longlong(x) < 0; }

namespace std {
using ::abs, ::labs, ::llabs, ::fma, ::fmaf, ::isnan, ::isinf, ::isfinite, ::signbit;
}
