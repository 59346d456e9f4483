__global__ void compute(const int* in, const float* reals, long long* out, double* results) {
  const int t = threadIdx.x;
  long long* next = out + 200 * t;
  double* real = results + 200 * t;
  const int a = in[t], b = in[t + 64];
  const unsigned u = a;
  const long long wide = (long long)a * b;
  const float x = reals[t], y = reals[t + 64];
  const double d = x / 7.0;
  for (long long value : std::initializer_list<long long>{
           min(a, b), max(a, b), min(u, b), max(a, (unsigned)b), min(wide, 5LL), abs(b), llabs(wide),
           (long long)max((size_t)u, (size_t)77), umin(a, b), __popc(u), __popcll(wide), __clz(a),
           __clzll(wide), __ffs(a & ~7), __ffs(0), __ffsll(wide), __brev(u), (long long)__brevll(wide),
           __byte_perm(a, b, in[t + 1]), __funnelshift_l(a, b, t), __funnelshift_rc(a, b, t),
           __mul24(a, b), __umul24(a, b), __mulhi(a, b), __umulhi(a, b), __mul64hi(wide, wide),
           __sad(a, b, 3), __usad(a, b, 3), __dp4a(a, b, 1), __float_as_int(x), __float_as_uint(y),
           __double_as_longlong(d), __double2hiint(d), __double2loint(d), __float2int_rn(x),
           __float2int_rd(x), __float2int_ru(x), __float2uint_rz(y), __float2ll_rn(x * 1e9f),
           __double2int_rn(d), lrintf(x), lroundf(x), llround(d), isnan(x), isinf(x / 0.0f),
           isfinite(d), signbit(x) != 0, __ldg(in + t), (unsigned char)x, (short)(x * 99), (char)a})
    *next++ = value;
  for (double value : std::initializer_list<double>{
           fminf(x, y), fmaxf(x, NAN), fmin(d, 1.0), max(x, d), min(x, y), fabsf(x), abs(x), fabs(d),
           sqrtf(fabsf(x)), sqrt(fabs(d)), sqrt(fabs(y)), sqrt((double)t), rsqrtf(fabsf(x)), floorf(x),
           ceil(x), truncf(x), rintf(x), roundf(x), round(d), roundf(t + 0.5f), roundf(0.49999997f),
           copysignf(x, y), fmaf(x, y, 1), fma(d, d, d), x * y + x, fdimf(x, y), fmodf(x, y),
           fmod(d, 0.3), ldexpf(x, t), __fadd_rz(x, 0.1f), __fmul_ru(x, y), __fdiv_rd(x, y),
           __frcp_rn(x), __fsqrt_rn(t), __fmaf_rd(x, y, y), __dmul_rz(d, d), __int2float_rz(a),
           __double2float_rd(d), __int_as_float(0x40490fdb), __hiloint2double(0x40000000, a),
           __saturatef(x / 50), __expf(x / 9), __logf(t + 1), __log2f(t + 1), __log10f(t + 1),
           __exp10f(x / 9), __sinf(x), __cosf(x), __powf(t + 1, 0.3f), __fdividef(x, y), exp2f(x),
           M_PI, M_E, M_SQRT2, -INFINITY, 1 / x, (float)u, (float)wide})
    *real++ = value;
}
