// Our own series against the host's `long double`.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include "support/text.h"
#include "tests/clang/compiled/compilers.h"

namespace smemlab::test {
namespace {

struct Series {
  const char* call;  ///< of `x`, which goes from `low` to `high`, and of `y`, from -9 to 9
  double low;
  double high;
  long double (*exact)(long double x, long double y);
};

#define SMEMLAB_OF_X(name, low, high) \
  {#name "(x)", low, high, [](long double x, long double) { return name##l(x); }}
#define SMEMLAB_OF_BOTH(name, low, high) {#name "(x, y)", low, high, name##l}
const std::vector<Series> all_series{
    SMEMLAB_OF_X(exp, -105, 90),   SMEMLAB_OF_X(exp, -750, 712),     SMEMLAB_OF_X(exp2, -160, 130),
    SMEMLAB_OF_X(exp10, -40, 40),  SMEMLAB_OF_X(expm1, -2, 2),       SMEMLAB_OF_X(log, -0.1, 3),
    SMEMLAB_OF_X(log, 0, 1e30),    SMEMLAB_OF_X(log2, 0, 64),        SMEMLAB_OF_X(log10, 0, 1000),
    SMEMLAB_OF_X(log1p, -1, 1),    SMEMLAB_OF_X(cbrt, -1000, 1000),  SMEMLAB_OF_X(sin, -7, 7),
    SMEMLAB_OF_X(sin, 0, 1e14),    SMEMLAB_OF_X(cos, -1e5, 1e5),     SMEMLAB_OF_X(tan, -7, 7),
    SMEMLAB_OF_X(asin, -1.01, 1),  SMEMLAB_OF_X(acos, -1, 1.01),     SMEMLAB_OF_X(atan, -5, 5),
    SMEMLAB_OF_X(sinh, -25, 25),   SMEMLAB_OF_X(cosh, -712, 712),    SMEMLAB_OF_X(tanh, -3, 25),
    SMEMLAB_OF_X(asinh, -9, 9),    SMEMLAB_OF_X(acosh, 0.9, 9),      SMEMLAB_OF_X(atanh, -1, 1),
    SMEMLAB_OF_X(erf, -4, 4),      SMEMLAB_OF_X(erfc, -2, 11),       SMEMLAB_OF_BOTH(pow, -1, 9),
    SMEMLAB_OF_BOTH(pow, 0, 1e30), SMEMLAB_OF_BOTH(fmod, -1e9, 1e9), SMEMLAB_OF_BOTH(hypot, -9, 9),
    SMEMLAB_OF_BOTH(atan2, -9, 9)};
#undef SMEMLAB_OF_X
#undef SMEMLAB_OF_BOTH

constexpr int points = 512;

/// The first eight points are special.
constexpr const char* arguments = R"(
template <typename T> __device__ T x_at(int at, double low, double high) {
  const T special[] = {0, -0.0, 1, -1, INFINITY, -INFINITY, NAN, 1e-40};
  return at < 8 ? special[at] : low + (high - low) * (at - 8) / 503;
}
template <typename T> __device__ T y_at(int at) { return (at * 37 % 73 - 36) / 4.0; }
)";

template <typename T>
std::pair<T, T> arguments_at(int at, const Series& series) {
  constexpr T infinity = std::numeric_limits<T>::infinity();
  const std::array<T, 8> special{0, -0.0, 1, -1, infinity, -infinity, NAN, 1e-40};
  return {at < 8 ? special[at] : series.low + ((series.high - series.low) * (at - 8) / 503),
          ((at * 37 % 73) - 36) / 4.0};
}

/// In units of the last place.
template <typename T>
long double error_of(T given, long double exact) {
  const auto rounded = static_cast<T>(exact);
  if (given == rounded || (std::isnan(given) && std::isnan(rounded))) return 0;
  const T size = std::abs(rounded);
  return std::abs(given - exact) /
         (std::nextafter(size, std::numeric_limits<T>::infinity()) - size);
}

template <typename T>
void expect_accuracy(const char* type, long double most_ulps) {
  std::string body;
  for (std::size_t index = 0; index < all_series.size(); ++index) {
    const Series& series = all_series[index];
    body += fmt::format(
        "for (int at = t; at < {0}; at += 64) {{\n"
        "const {1} x = x_at<{1}>(at, {2}, {3}), y = y_at<{1}>(at);\n"
        "results[{4} + at] = {5};\n}}\n",
        points, type, series.low, series.high, index * points, series.call);
  }
  const model::Trace trace =
      run_with(Compiler::clang, compute_request(arguments + compute_kernel(body)));
  std::map<std::size_t, double> results;
  for (const std::string_view line : split_lines(trace.outcome.standard_output)) {
    const std::string words(line.substr(line.find(' ')));
    std::size_t end = 0;
    const std::size_t index = std::stoul(words, &end);
    results[index] = std::strtod(&words[end], nullptr);
  }
  for (std::size_t index = 0; index < all_series.size(); ++index) {
    for (int at = 0; at < points; ++at) {
      const Series& series = all_series[index];
      const auto [x, y] = arguments_at<T>(at, series);
      const auto given = static_cast<T>(results[(index * points) + at]);
      if (error_of(given, series.exact(x, y)) <= most_ulps) continue;
      ADD_FAILURE() << fmt::format("{} is {} for x = {} and y = {}, and should be {}", series.call,
                                   given, x, y, series.exact(x, y));
      break;
    }
  }
}

TEST(Maths, IsWithinTwoUlpsForFloats) { expect_accuracy<float>("float", 2); }
TEST(Maths, IsWithinFourUlpsForDoubles) { expect_accuracy<double>("double", 4); }

TEST(Maths, WholePowersAndTheirLogarithmsAreExact) {
  const model::Trace trace = run_with(
      Compiler::clang, compute_request(compute_kernel(
                           "long long ten = 1;\nfor (int i = 0; i < t % 15; ++i) ten *= 10;\n"
                           "out[t] = pow(2, t) != 1ULL << t || powf(2, t) != 1ULL << t ||\n"
                           "  pow(10, t % 15) != ten || log10((double)ten) != t % 15 ||\n"
                           "  log2((double)(1ULL << t)) != t || log2f(1ULL << t) != t ||\n"
                           "  expf(0) != 1 || sinpi((double)t) != 0 ||\n"
                           "  cospif(t) != 1 - t % 2 * 2;\nout[64] = 1;")));
  EXPECT_EQ(trace.outcome.standard_output, "out 64 1\n");
}

}  // namespace
}  // namespace smemlab::test
