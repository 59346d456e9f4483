// Each operation in each rounding, on numbers at the edges and between them.
#include <cfloat>
#include <cstdio>

constexpr int kValues = 16, kResults = 72;

#define EACH_ROUNDING(name, ...)                                    \
  *out++ = name##_rn(__VA_ARGS__), *out++ = name##_rz(__VA_ARGS__), \
  *out++ = name##_rd(__VA_ARGS__), *out++ = name##_ru(__VA_ARGS__)

__global__ void round_all(const double* in, double* out) {
  const double a = in[threadIdx.x], b = in[blockIdx.x],
               c = in[(threadIdx.x + blockIdx.x) % kValues];
  const float x = a, y = b, z = c;
  out += (blockIdx.x * kValues + threadIdx.x) * kResults;
  EACH_ROUNDING(__fadd, x, y), EACH_ROUNDING(__fmul, x, y), EACH_ROUNDING(__fdiv, x, y);
  EACH_ROUNDING(__fmaf, x, y, z), EACH_ROUNDING(__fsqrt, x), EACH_ROUNDING(__frcp, x);
  EACH_ROUNDING(__dadd, a, b), EACH_ROUNDING(__dmul, a, b), EACH_ROUNDING(__ddiv, a, b);
  EACH_ROUNDING(__fma, a, b, c), EACH_ROUNDING(__dsqrt, a), EACH_ROUNDING(__double2float, a);
  EACH_ROUNDING(__float2int, x), EACH_ROUNDING(__double2ll, a), EACH_ROUNDING(__int2float, (int)x);
  EACH_ROUNDING(__ll2double, __double_as_longlong(a));
  *out++ = (int)x, *out++ = floorf(x), *out++ = rintf(x), *out++ = roundf(x);
  *out++ = expf(x), *out++ = __expf(x), *out++ = logf(x), *out++ = rsqrtf(x);
}

int main() {
  const double in[kValues] = {0,       -0.0,    1,         -1,        2.7,     -2.5,
                              0.1,     1.0 / 3, 1e9 + 0.5, -16777217, FLT_MAX, DBL_MAX,
                              FLT_MIN, DBL_MIN, 1e-42,     5e-324};
  static double out[kValues * kValues * kResults];
  double *device_in, *device_out;
  cudaMalloc(&device_in, sizeof in);
  cudaMalloc(&device_out, sizeof out);
  cudaMemcpy(device_in, in, sizeof in, cudaMemcpyHostToDevice);
  round_all<<<kValues, kValues>>>(device_in, device_out);
  cudaMemcpy(out, device_out, sizeof out, cudaMemcpyDeviceToHost);
}
