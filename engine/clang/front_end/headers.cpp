#include "clang/front_end/headers.h"

#include <fmt/format.h>

namespace smemlab::clang {
namespace {

constexpr const char* assertions = R"(
#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) \
  ((__VA_ARGS__) ? (void)0 : __assertfail(#__VA_ARGS__, __FILE__, __LINE__, __func__, 1))
#endif
)";

constexpr const char* maths_constants = R"(
#define CUDART_INF_F INFINITY
#define CUDART_INF HUGE_VAL
#define CUDART_NAN_F NAN
#define CUDART_PI_F ((float)M_PI)
#define CUDART_PI M_PI
)";

/// Clang predefines all of these under other names.
std::string sized_integers() {
  std::string text = "#pragma once\n#define SIZE_MAX __SIZE_MAX__\n";
  for (const std::string_view bits : {"8", "16", "32", "64", "PTR"}) {
    text += fmt::format(
        "typedef __INT{0}_TYPE__ int{1}_t;\ntypedef __UINT{0}_TYPE__ uint{1}_t;\n"
        "namespace std {{ using ::int{1}_t, ::uint{1}_t; }}\n"
        "#define INT{0}_MAX __INT{0}_MAX__\n#define INT{0}_MIN (-INT{0}_MAX - 1)\n"
        "#define UINT{0}_MAX __UINT{0}_MAX__\n",
        bits, bits == "PTR" ? "ptr" : bits);
  }
  return text;
}

std::string float_limits() {
  std::string text;
  for (const char* limit : {"MIN", "MAX", "EPSILON", "DIG", "MANT_DIG"})
    text += fmt::format("#define FLT_{0} __FLT_{0}__\n#define DBL_{0} __DBL_{0}__\n", limit);
  return text;
}

}  // namespace

std::map<std::string, std::string> own_headers() {
  std::map<std::string, std::string> headers{
      {"cuda_pipeline.h", "#include <cuda_pipeline_primitives.h>\n"},
      {"assert.h", assertions},
      {"math_constants.h", maths_constants},
      {"stdint.h", sized_integers()},
      {"float.h", float_limits()}};
  headers["cuda_pipeline_primitives.h"] =
#include "pipeline.h.inc"
      ;
  std::string& prelude = headers[std::string(prelude_header)];
  prelude +=
#include "language.h.inc"
      ;
  prelude +=
#include "threads.h.inc"
      ;
  prelude +=
#include "numbers.h.inc"
      ;
  prelude +=
#include "series.h.inc"
      ;
  prelude +=
#include "maths.h.inc"
      ;
  for (const char* name : {"cuda.h", "cuda_runtime.h", "cuda_runtime_api.h", "vector_types.h",
                           "initializer_list", "device_functions.h", "device_launch_parameters.h"})
    headers.try_emplace(name);
  for (const char* name :
       {"assert", "float", "limits", "math", "stddef", "stdint", "stdio", "stdlib", "string"}) {
    headers.try_emplace(fmt::format("{}.h", name));
    headers.try_emplace(fmt::format("c{}", name), fmt::format("#include <{}.h>\n", name));
  }
  return headers;
}

}  // namespace smemlab::clang
