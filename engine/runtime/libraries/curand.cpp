// cuRAND's host interface, which programs use for their inputs. Its device interface is a header,
// and runs like any other device code.

#include <cmath>
#include <cstring>
#include <numbers>

#include "runtime/api/call.h"
#include "sim/random.h"

namespace smemlab::runtime {
namespace {

enum RandStatus : std::uint8_t {
  rand_success = 0,
  rand_not_initialized = 101,
  rand_launch_failure = 201
};

struct Generator {
  bool on_host = false;
  cudaStream_t stream = nullptr;
  sim::Random random{0};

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

int change(Generator* generator, auto how) {
  if (generator == nullptr) return rand_not_initialized;
  how();
  return rand_success;
}

}  // namespace

CUDA_API int curandCreateGenerator(Generator** generator, int /*kind*/) {
  *generator = new Generator;
  return rand_success;
}

CUDA_API int curandCreateGeneratorHost(Generator** generator, int /*kind*/) {
  *generator = new Generator{.on_host = true};
  return rand_success;
}

CUDA_API int curandDestroyGenerator(Generator* generator) {
  return change(generator, [&] { delete generator; });
}

CUDA_API int curandSetStream(Generator* generator, cudaStream_t stream) {
  return change(generator, [&] { generator->stream = stream; });
}

CUDA_API int curandSetPseudoRandomGeneratorSeed(Generator* generator, std::uint64_t seed) {
  return change(generator, [&] { generator->random = sim::Random(seed); });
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
  return generate(generator, to, count, [&] { return generator->normal(mean, deviation); });
}

CUDA_API int curandGenerateNormalDouble(Generator* generator, double* to, std::size_t count,
                                        double mean, double deviation) {
  return generate(generator, to, count, [&] { return generator->normal(mean, deviation); });
}

}  // namespace smemlab::runtime
