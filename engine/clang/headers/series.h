// What the mathematical functions are made of. Each argument is reduced to a small one, and its
// series is summed in double precision.

// What the nearest doubles leave out of these constants.
#define SMEMLAB_LN2_REST 2.3190468138462996e-17
#define SMEMLAB_LN10_REST -2.1707562233822494e-16
#define SMEMLAB_PI_2_REST 6.123233995736766e-17
#define SMEMLAB_PI_2_LAST -1.4973849048591698e-33

namespace smemlab_series {

SMEMLAB_ANYWHERE double two_to(int n) { return __hiloint2double((n + 1023) << 20, 0); }

// Three steps reach from the least double to the greatest. Only the last one can round.
SMEMLAB_ANYWHERE double scaled(double x, int n) {
  n = max(-2200, min(n, 2200));
  const int last = max(-1022, min(n, 1023)), rest = n - last;
  return x * two_to(rest / 2) * two_to(rest - rest / 2) * two_to(last);
}

// Of a finite number above zero.
SMEMLAB_ANYWHERE int exponent_of(double x) {
  if (x < 0x1p-1022) return (__double2hiint(x * 0x1p54) >> 20) - 1077;
  return (__double2hiint(x) >> 20) - 1023;
}

// e^r - 1, for |r| < 0.7
SMEMLAB_ANYWHERE double grown(double r) {
  double sum = 1;
  for (double k = 17; k > 2; --k) sum = 1 + sum * r / k;
  return fma(r * r / 2, sum, r);
}

// e^(high + low)
SMEMLAB_ANYWHERE double exp_of_sum(double high, double low) {
  if (!(fabs(high) < 760)) return high < 0 ? 0 : high + HUGE_VAL;
  const double n = rint(high * M_LOG2E);
  return scaled(1 + grown(fma(-n, M_LN2, high) + fma(-n, SMEMLAB_LN2_REST, low)), (int)n);
}

// e^(x * (high + low))
SMEMLAB_ANYWHERE double exp_of_product(double x, double high, double low) {
  const double product = x * high;
  return exp_of_sum(product, fabs(product) < 760 ? fma(x, high, -product) + x * low : 0);
}

struct Sum {
  double high, low;
};

SMEMLAB_ANYWHERE Sum plus(Sum a, double high, double low) {
  const double sum = a.high + high, taken = sum - a.high;
  const double rest = (a.high - (sum - taken)) + (high - taken) + a.low + low;
  return {sum + rest, rest - ((sum + rest) - sum)};
}

// With m = x / 2^n near 1 and s = (m - 1) / (m + 1), this is n ln 2 + 2 (s + s^3/3 + s^5/5 ...).
// `pow` multiplies its error, so the large terms carry their own.
SMEMLAB_ANYWHERE Sum logarithm(double x) {
  if (!(x > 0 && x < HUGE_VAL)) return {x == 0 ? -HUGE_VAL : x < 0 ? (double)NAN : x, 0};
  int n = exponent_of(x);
  double m = scaled(x, -n);
  if (m > M_SQRT2) m /= 2, ++n;
  const double f = m - 1, s = f / (m + 1), s_rest = fma(-s, f, f - 2 * s) / (m + 1);
  const double square = s * s, cube = square * s, third = cube / 3;
  const double cube_rest = fma(square, s, -cube) + fma(s, s, -square) * s + 3 * square * s_rest;
  double tail = 0;
  for (double k = 27; k > 4; k -= 2) tail = (tail + 1 / k) * square;
  const double whole = n * M_LN2;
  const Sum start{whole, fma((double)n, M_LN2, -whole) + n * SMEMLAB_LN2_REST};
  return plus(plus(start, 2 * s, 2 * s_rest), 2 * third,
              2 * ((fma(-3.0, third, cube) + cube_rest) / 3 + cube * tail));
}

// The logarithm to the base whose own is high + low.
SMEMLAB_ANYWHERE double logarithm_to(double x, double high, double low) {
  const Sum natural = logarithm(x);
  const double rough = natural.high / high;
  if (!isfinite(rough)) return rough;
  return rough + (fma(-rough, high, natural.high) + natural.low - rough * low) / high;
}

// sin(r + quarters * pi/2), for |r| <= pi/4
SMEMLAB_ANYWHERE double turned(double r, __int64 quarters) {
  double sum = 1;
  for (double k = 19 - (quarters & 1); k > 1; k -= 2) sum = 1 - sum * r * r / (k * (k - 1));
  if ((quarters & 1) == 0) sum *= r;
  return quarters & 2 ? -sum : sum;
}

// Beyond 10^15, where a double holds no fractions, this is no more than a number from -1 to 1.
SMEMLAB_ANYWHERE double wave(double x, int quarters) {
  __int64 turns = quarters;
  while (fabs(x) > 0.79) {
    const double n = rint(x * M_2_PI);
    x = fma(-n, SMEMLAB_PI_2_LAST, fma(-n, SMEMLAB_PI_2_REST, fma(-n, M_PI_2, x)));
    if (fabs(n) < 0x1p62) turns += (__int64)n;
  }
  return turned(x, turns);
}

SMEMLAB_ANYWHERE double wave_of_halves(double x, int quarters) {
  const double n = rint(2 * x);
  return turned((x - n / 2) * M_PI, (fabs(n) < 0x1p62 ? (__int64)n : 0) + quarters);
}

// For 0 <= x <= 1.
SMEMLAB_ANYWHERE double small_angle(double x) {
  const double r = x > 0.5 ? (x - 1) / (x + 1) : x;
  double sum = 0;
  for (double k = 55; k > 2; k -= 2) sum = (1 / k - sum) * r * r;
  return x > 0.5 ? M_PI_4 + (fma(-r, sum, r) + SMEMLAB_PI_2_REST / 2) : fma(-r, sum, r);
}

// erf(x) for |x| < 1, by its Taylor series.
SMEMLAB_ANYWHERE double near_error(double x) {
  double sum = 0;
  for (double k = 19; k > 0; --k) sum = (1 / (2 * k + 1) - sum) * x * x / k;
  return M_2_SQRTPI * fma(-x, sum, x);
}

// erfc(x) for x >= 0.5, by its continued fraction, which needs more terms near zero.
SMEMLAB_ANYWHERE double far_error(double x) {
  if (x > 28) return 0;
  double rest = x;
  for (double k = 12 + floor(220 / (x * x)); k > 0; --k) rest = x + k / 2 / rest;
  return exp_of_product(-x, x, 0) * (M_2_SQRTPI / 2) / rest;
}

// The next two are right to eleven digits, which is enough for floats and takes a tenth of the
// instructions. For |x| < 700.
SMEMLAB_ANYWHERE double quick_exp(double x) {
  const double n = rint(x * M_LOG2E), r = x - n * M_LN2;
  const double tail =
      1.0 / 120 + r * (1.0 / 720 + r * (1.0 / 5040 + r * (1.0 / 40320 + r / 362880)));
  return (1 + r * (1 + r * (1.0 / 2 + r * (1.0 / 6 + r * (1.0 / 24 + r * tail))))) * two_to((int)n);
}

SMEMLAB_ANYWHERE double quick_log(float x) {
  if (!(x > 0 && x < INFINITY)) return logarithm(x).high;
  const int n = (__double2hiint(x * M_SQRT2) >> 20) - 1023;
  const double m = x * two_to(-n), s = (m - 1) / (m + 1), q = s * s;
  const double tail = 1.0 / 7 + q * (1.0 / 9 + q * (1.0 / 11 + q / 13));
  return n * M_LN2 + 2 * s * (1 + q * (1.0 / 3 + q * (1.0 / 5 + q * tail)));
}

}  // namespace smemlab_series
