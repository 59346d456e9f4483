// cuRAND's host interface, which programs use for their inputs. Its device interface is a header,
// and runs like any other device code.

#include <fmt/format.h>

#include <cmath>
#include <cstring>
#include <numbers>

#include "runtime/api/call.h"
#include "runtime/core/call_failure.h"
#include "support/random.h"

namespace smemlab::runtime {
namespace {

enum RandStatus : std::uint8_t {
  rand_success = 0,
  rand_not_initialized = 101,
  rand_length_not_multiple = 105,
  rand_launch_failure = 201
};

struct Generator {
  bool on_host = false;
  cudaStream_t stream = nullptr;
  Random random{0};

  /// In (0, 1], also as a float.
  double uniform() { return std::ldexp(static_cast<double>((random.bits() >> 11) + 1), -53); }

  double normal(double mean, double deviation) {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return mean + (deviation * radius * std::cos(2 * std::numbers::pi * uniform()));
  }
};

template <typename Number>
int generate(Generator* generator, Number* to, std::size_t count, auto next,
             const char* name = __builtin_FUNCTION()) {
  if (generator == nullptr) return rand_not_initialized;
  const auto work = [&](Session& state) {
    state.reporter.note(
        "cuRAND's host functions give other numbers here than NVIDIA's do, with the same "
        "distribution");
    std::vector<Number> numbers(count);
    for (Number& number : numbers) number = static_cast<Number>(next());
    if (generator->on_host) {
      std::ranges::copy(numbers, to);
    } else {
      state.memory.deliver({address_of(to)}, {count * sizeof(Number), 1, 1}, numbers.data(),
                           state.stream(generator->stream).id, name);
    }
  };
  return library_call(work, name) == cudaSuccess ? rand_success : rand_launch_failure;
}

template <typename Number>
int generate_normal(Generator* generator, Number* to, std::size_t count, double mean,
                    double deviation, const char* name = __builtin_FUNCTION()) {
  if (generator == nullptr || count % 2 == 0)
    return generate(generator, to, count, [&] { return generator->normal(mean, deviation); }, name);
  library_call(
      [&](Session& /*state*/) {
        throw CallFailure(
            cudaErrorInvalidValue,
            fmt::format("it makes numbers in pairs, so the count must be even, and is {}", count),
            model::Cause::bad_argument, {{"error", "CURAND_STATUS_LENGTH_NOT_MULTIPLE"}});
      },
      name);
  return rand_length_not_multiple;
}

/// A quasirandom sequence is chosen for its own points, which no other numbers can stand for.
int create(Generator** generator, int kind, bool on_host, const char* name = __builtin_FUNCTION()) {
  constexpr int first_quasirandom = 200;
  if (kind >= first_quasirandom) {
    library_call(
        [](Session& /*state*/) {
          throw NotDone("smemlab does not support cuRAND's quasirandom generators");
        },
        name);
  }
  *generator = new Generator{.on_host = on_host};
  return rand_success;
}

int change(Generator* generator, auto how) {
  if (generator == nullptr) return rand_not_initialized;
  how();
  return rand_success;
}

}  // namespace

CUDA_API int curandCreateGenerator(Generator** generator, int kind) {
  return create(generator, kind, false);
}

CUDA_API int curandCreateGeneratorHost(Generator** generator, int kind) {
  return create(generator, kind, true);
}

CUDA_API int curandDestroyGenerator(Generator* generator) {
  return change(generator, [&] { delete generator; });
}

CUDA_API int curandSetStream(Generator* generator, cudaStream_t stream) {
  return change(generator, [&] { generator->stream = stream; });
}

CUDA_API int curandSetPseudoRandomGeneratorSeed(Generator* generator, std::uint64_t seed) {
  return change(generator, [&] { generator->random = Random(seed); });
}

CUDA_API int curandSetGeneratorOrdering(Generator* generator, int /*order*/) {
  return change(generator, [] {});
}

CUDA_API int curandGenerate(Generator* generator, unsigned* to, std::size_t count) {
  return generate(generator, to, count, [&] { return generator->random.bits() >> 32; });
}

CUDA_API int curandGenerateUniform(Generator* generator, float* to, std::size_t count) {
  return generate(generator, to, count, [&] { return generator->uniform(); });
}

CUDA_API int curandGenerateUniformDouble(Generator* generator, double* to, std::size_t count) {
  return generate(generator, to, count, [&] { return generator->uniform(); });
}

CUDA_API int curandGenerateNormal(Generator* generator, float* to, std::size_t count, float mean,
                                  float deviation) {
  return generate_normal(generator, to, count, mean, deviation);
}

CUDA_API int curandGenerateNormalDouble(Generator* generator, double* to, std::size_t count,
                                        double mean, double deviation) {
  return generate_normal(generator, to, count, mean, deviation);
}

}  // namespace smemlab::runtime
