// A kernel with its launches, in the playground and as `--launch` runs it.
#include <gmock/gmock.h>

#include "support/files.h"
#include "tests/common/local_runs.h"
#include "tests/wasm/engine.h"

namespace smemlab::test {
namespace {

using testing::HasSubstr;
using Launches = std::vector<std::string>;

const std::string kernels = R"(#define N 48
constexpr int kTile = 4;
struct Pair { float weight; short count; };
__global__ void shift(const float* in, float* out, int n, float by, bool twice) {
  extern __shared__ float row[];
  const int t = threadIdx.x;
  if (t < n) row[t] = in[t];
  if (t < n) out[t] = row[(t + 1) % n] + (twice ? 2 * by : by);
}
template <typename T, int Side>
__global__ void flip(const T (*in)[8], T* out) {
  __shared__ T tile[Side][Side];
  const int x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * Side, top = blockIdx.y * Side;
  tile[y][x] = in[top + y][left + x];
  __syncthreads();
  out[(left + y) * 8 + top + x] = tile[x][y];
}
__global__ void weigh(const Pair* in, double* out, long long start) {
  out[threadIdx.x] = start + in[threadIdx.x].weight * in[threadIdx.x].count;
  if (threadIdx.x == 3) printf("%d\n", in[3].count);
}
__global__ void spin(volatile int* flag) { while (*flag == 0) {} }
)";

nlohmann::json request_for(const Launches& launches, const std::string& code = kernels) {
  return {{"action", "play"}, {"code", code}, {"launches", launches}};
}

TEST(Playground, RunsLaunchesAsTheProgramDoes) {
  const std::vector<Launches> all{
      {"shift<<<1, 64, N * sizeof(float)>>>(float[N]=ramp, float[N]=unwritten, N, 0.5, true)"},
      {"shift<<<1, 64, 8>>>(float[N], float[N]=zero, N - 1, 1, 0);"},
      {"shift<<<1, 2048, 8>>>(float[N], float[N], N, 1, 0)"},
      {"flip<int, kTile><<<dim3(2, 2), dim3(kTile, kTile)>>>(int[8][8]=ramp, b:int[64])",
       "shift<<<1, 8, 32>>>(a:float[8], float[8], 8, -2, false)",
       "shift<<<1, 8, 32>>>(a, a, 8, 3, false)"}};
  nlohmann::json requests;
  for (const Launches& launches : all) requests.push_back(request_for(launches));
  const std::vector<Worked> replies = work_as_wasm(nullptr, requests);

  const TemporaryFolder folder;
  write_file(folder.path() / "kernel.cu", kernels);
  const auto kinds_and_lines = [](const model::Trace& trace) {
    std::set<std::pair<model::Cause, std::uint32_t>> found;
    for (const model::Finding& finding : trace.findings) {
      // Only the playground has a line for a launch.
      const bool has_line = !finding.locations.empty() && !finding.is_failed_launch();
      found.emplace(finding.cause, has_line ? finding.locations[0].line : 0);
    }
    return found;
  };
  for (std::size_t index = 0; index < all.size(); ++index) {
    SCOPED_TRACE(all[index][0]);
    const model::Trace native =
        local_runs
            .run({.sources = {.files = {folder.path() / "kernel.cu"}, .launches = all[index]},
                  .settings = {.engine = model::Engine::sim}})
            .trace();
    ASSERT_THAT(replies[index].runs, testing::SizeIs(1)) << replies[index].fields;
    const model::Trace& ours = replies[index].runs[0];
    EXPECT_EQ(kinds_and_lines(ours), kinds_and_lines(native));
    EXPECT_EQ(outputs_of(ours), outputs_of(native));
    EXPECT_EQ(ours.outcome.standard_output, native.outcome.standard_output);
  }
}

TEST(Playground, FillsStructsAndPrints) {
  const Worked reply =
      work_as_wasm(nullptr, nlohmann::json::array(
                                {request_for({"weigh<<<1, 4>>>(Pair[4]=ramp, double[4], 10)"})}))
          .at(0);
  ASSERT_THAT(reply.runs, testing::SizeIs(1)) << reply.fields;
  EXPECT_EQ(reply.runs[0].outcome.standard_output, "7\nout = 10 16 30 52\n");
}

TEST(Playground, GivesAnyElementsFormulaEvenAfterAnotherRun) {
  const nlohmann::json first =
      request_for({"flip<int, 4><<<dim3(2, 2), dim3(4, 4)>>>(int[8][8]=ramp, int[64])"});
  const nlohmann::json wanted{{"action", "formula"},
                              {"of", {{"action", "play"}, {"request", first}}},
                              {"run", 0},
                              {"launch", 0},
                              {"buffer", 1},
                              {"index", 29}};
  const std::vector<Worked> replies = work_as_wasm(
      nullptr, {first, wanted, request_for({"weigh<<<1, 4>>>(Pair[4], double[4], 1)"}), wanted});
  EXPECT_THAT(replies[1].fields.dump(), HasSubstr("in[5][3]"));
  EXPECT_EQ(replies[3].fields, replies[1].fields);
}

TEST(Playground, SaysWhatIsWrongWithALaunch) {
  const std::vector<std::pair<std::string, std::string>> all{
      {"nonsense", "is a call such as"},
      {"shift(float[4], float[4], 4, 1, 0)", "runs only kernels"},
      {"shiftt<<<1, 4>>>(float[4], float[4], 4, 1, 0)", "shiftt"},
      {"shift<<<1, 4>>>(float[4], float[4])", "too few arguments"},
      {"shift<<<1, 4>>>(int[4], float[4], 4, 1, 0)", "int *"},
      {"shift<<<1, 4>>>(float[0], float[4], 4, 1, 0)", "from one element"},
      {"shift<<<1, 4>>>(float[1 << 30], float[4], 4, 1, 0)", "32 MB"},
      {"shift<<<1, 4>>>(float[4]=in.npy, float[4], 4, 1, 0)", ".npy"},
      {"shift<<<1, 4>>>(a:float[8], a + 4, 4, 1, 0)", "a buffer or a number"},
      {"spin<<<1, 1>>>(int[1]=zero)", "line 22"}};
  nlohmann::json requests;
  for (const auto& [launch, words] : all) requests.push_back(request_for({launch}));
  requests.push_back(request_for({"k<<<1, 1>>>()"}, "#include <mma.h>\n__global__ void k() {}"));
  const std::vector<Worked> replies = work_as_wasm(nullptr, requests);
  for (std::size_t index = 0; index < all.size(); ++index) {
    const std::string text = replies[index].fields.dump();
    EXPECT_THAT(text.substr(0, 2000), HasSubstr(all[index].second)) << all[index].first;
    EXPECT_THAT(text, testing::Not(HasSubstr("smemlab_"))) << all[index].first;
  }
  EXPECT_THAT(replies.back().fields.value("error", ""), testing::ContainsRegex("mma.*notebook"));
}

}  // namespace
}  // namespace smemlab::test
