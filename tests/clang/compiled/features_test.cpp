#include <gmock/gmock.h>

#include "support/files.h"
#include "tests/clang/compiled/compilers.h"

namespace smemlab::test {
namespace {

TEST(Features, GiveNvidiasOutputsBitForBit) {
  for (const std::filesystem::path& file : cuda_files("clang/features")) {
    SCOPED_TRACE(file.filename());

    const model::Trace trace = expect_agreement(compute_request(read_file(file)),
                                                {.work = 0.05, .words = file.stem() == "classes"});
    EXPECT_THAT(trace.problems, testing::IsEmpty());
    EXPECT_THAT(trace.outcome.standard_output, testing::HasSubstr("out "));
  }
}

TEST(Features, FaultsGetNvidiasFindings) {
  for (const char* body : {
           "__shared__ float tile[260];\n*(float4*)&tile[t + 1] = *(const float4*)&reals[4 * t];",
           ("__shared__ float a[260], b[260];\na[t] = t;\n__syncthreads();\n"
            "*(float2*)&b[t] = *(float2*)&a[0];\nout[t] = 1;"),
           "__shared__ int tile[260];\nconst int4 all = ((int4*)(tile + 1))[t];\nout[t] = all.x;",
           "const float4 all = *(const float4*)(reals + t);\nresults[t] = all.w;",
           "__shared__ char bytes[600];\n*(double*)&bytes[4 * t] = t;",
           "__shared__ int tile[8][8];\ntile[0][t] = t;\n__syncthreads();\nout[t] = tile[1][9];",
           "int own[2][3] = {};\nown[0][t % 4] = t;\nout[t] = own[1][0];",
           "int own[4];\nown[0] = t;\nout[t] = own[t % 2];",
           "int late;\nif (t > 3) late = 1;\nout[t] = late;",

           "bool flag;\nif (t == 0) flag = true;\nif (flag) out[t] = 1;",
           "float2 pair;\npair.x = 1;\nresults[t] = pair.x + pair.y;",
           "for (int i = 0; i < t; ++i) __syncthreads();\nout[t] = 1;",
           ("for (int i = 0; i < 4; ++i) {\nif (t > 40 || in[t] < 0) break;\n__syncthreads();\n}\n"
            "out[t] = 1;"),
           "if (t < 9 || t > 50) {\n__syncthreads();\n} else {\nout[t] = 1;\n}\nout[t + 64] = 2;",
           "int i = 0;\ndo {\n__syncthreads();\n} while (++i < t / 32 + 1);",
           "if (t < 16) out[t] = __shfl_down_sync(0xffff, t, 8);",
           ("__shared__ int sum;\nif (t == 0) sum = 0;\n__syncthreads();\nif (t > 0) {\n"
            "int sum = t;\nout[t] = sum;\n}\natomicAdd(&sum, 1);\nout[t + 64] = sum;"),
           ("__shared__ float2 pairs[128];\npairs[2 * t].x = 1;\npairs[2 * t].y = reals[t];\n"
            "__syncthreads();\nresults[t] = pairs[2 * t].x + pairs[2 * t].y;"),
           "out[in[t] * 1000000] = 1;",
           "out[t] = t;\nassert(t < 63);",
           "results[t] = sqrtf(reals[t]);",
       }) {
    SCOPED_TRACE(body);
    const model::Trace trace = expect_agreement(compute_request(compute_kernel(body)));
    EXPECT_FALSE(trace.findings.empty() && trace.problems.empty());
  }
}

}  // namespace
}  // namespace smemlab::test
