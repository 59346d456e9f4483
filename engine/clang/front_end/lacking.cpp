#include "clang/front_end/lacking.h"

#include <algorithm>

namespace smemlab::clang {
namespace {

// In these lists a word that ends in a star stands for all that start so.

constexpr std::string_view lacking_names =
    "cooperative_groups nvcuda wmma cub thrust cuda* CUDA* curand* cublas* cuComplex "
    "cuFloatComplex "
    "cuDoubleComplex make_cu* __CUDA* __NV* __nv_* __builtin_* nv_bfloat* __half* "
    "__float2half* __float22* __floats2* __bfloat* __float2bfloat* __low* __high* __h2* __hadd* "
    "__hsub* __hmul* __hdiv* __hfma* __hmax* __hmin* __rhadd __uhadd __urhadd __dp2a* __vabs* "
    "__vadd* __vavg* __vcmp* __vhadd* __vi* __vmax* __vmin* __vneg* __vsad* __vset* __vsub* "
    "tex1D* tex2D* tex3D* texCubemap* surf1D* surf2D* surf3D* surfCubemap* __ldlu __ldcv __stwb "
    "__stcg __stcs __stwt __barrier_sync* __mbarrier* __pipeline_arrive_on __cluster* __maxnreg__ "
    "__block_size__ __inline_hint__ __isGridConstant __isCtaShared __isClusterShared "
    "__cvta_grid* __cvta_generic_to_grid* __brkpt __pm0 __pm1 __pm2 __pm3 __prof_trigger "
    "__threadfence_cluster syncthreads_and syncthreads_count syncthreads_or __threadfence_cluster "
    "syncthreads_and syncthreads_count syncthreads_or __assume __fmaf_ieee* __tanhf __isnan* "
    "__isinf* __finite* __signbit* __int128_t "
    "long4_* ulong4_* longlong4_* ulonglong4_* double4_* make_long4_* make_ulong4_* "
    "make_longlong4_* make_ulonglong4_* make_double4_* ushort ulong alloca va_list va_start "
    "int_fast* int_least* uint_fast* uint_least* intmax_t uintmax_t INT64_C UINT64_C INT32_C "
    "UINT32_C CHAR_MIN CHAR_MAX FLT_MIN_* FLT_MAX_* FLT_TRUE_MIN FLT_RADIX DBL_MIN_* DBL_MAX_* "
    "DBL_TRUE_MIN RAND_MAX EXIT_SUCCESS EXIT_FAILURE max_align_t nullptr_t";

/// Each also with an `f` at its end.
constexpr std::string_view lacking_maths =
    "cyl_bessel_i0 cyl_bessel_i1 erfcinv erfcx erfinv fdivide ilogb j0 j1 jn y0 y1 yn lgamma "
    "tgamma "
    "logb nan nextafter norm norm3d norm4d normcdf normcdfinv rcbrt remainder remquo rhypot rnorm "
    "rnorm3d rnorm4d scalbln scalbn sincospi";

/// Those that end in ".h" or ".cuh". C++'s own have no ending.
constexpr std::string_view lacking_headers =
    "cuda* cub/* thrust/* cooperative_groups* mma.h curand* cublas* cufft* cusparse* cuComplex.h "
    "math_functions.h vector_functions.h device_* sm_* driver_* builtin_types.h "
    "nv* crt/* sys/* bits/* ctype.h errno.h inttypes.h memory.h malloc.h omp.h stdarg.h stdbool.h "
    "time.h unistd.h";

bool is_listed(std::string_view list, std::string_view name) {
  while (!list.empty()) {
    const std::string_view word = list.substr(0, list.find(' '));
    if (word.ends_with('*') ? name.starts_with(word.substr(0, word.size() - 1)) : name == word)
      return true;
    list.remove_prefix(std::min(word.size() + 1, list.size()));
  }
  return false;
}

}  // namespace

bool is_lacking_name(std::string_view name) { return is_listed(lacking_names, name); }

bool is_lacking_function(std::string_view name) {
  return is_listed(lacking_maths, name) ||
         (name.ends_with('f') && is_listed(lacking_maths, name.substr(0, name.size() - 1)));
}

bool is_lacking_header(std::string_view name) {
  return name.find('.') == std::string_view::npos || is_listed(lacking_headers, name);
}

}  // namespace smemlab::clang
