#include "gui/state/bench.h"

#include <gmock/gmock.h>

#include <atomic>
#include <latch>

#include "gui/state/experiments.h"
#include "gui/state/verdict.h"
#include "tests/gui/files.h"

// The window's state around made-up runs and files: no compiler is needed, and a GPU is pretended.
namespace smemlab::gui {
namespace {

using testing::HasSubstr;

/// Its runs print the document's text. The text "error" doesn't compile, and "loop" never ends.
class BenchTest : public Files {
 protected:
  void SetUp() override {
    Files::SetUp();
    document_ = open(Document::Kind::lesson_file);
  }

  trace::Trace run(const std::string& text, bool on_gpu, const Job& job) {
    ++runs_;
    if (text == "error") throw toolchain::CompileError("k.cu(3): no", {{"kernels/k.cu", 3, "no"}});
    if (text == "loop") {
      std::latch stopped(1);
      const std::stop_callback callback(job.stop, [&] { stopped.count_down(); });
      stopped.wait();
      throw Cancelled();
    }
    return {.provenance = {on_gpu ? "gpu" : "sim"}, .outcome = {.standard_output = text}};
  }

  Plan plan(SharedTrace recorded = nullptr) {
    const auto recipe = [this](const RunOptions& options) {
      const bool on_gpu = options.settings.engine == runner::Engine::gpu;
      const std::string text = document_->text();
      return Recipe{.key = text + (on_gpu ? "gpu" : "sim"),
                    .trace = [=, this](const Job& job) { return run(text, on_gpu, job); },
                    .time = [](const Job&) { return std::vector<trace::Timing>(2); }};
    };
    return {.name = "buggy",
            .documents = {document_},
            .recipe = recipe,
            .recorded = std::move(recorded)};
  }

  static SharedTrace recording() {
    return std::make_shared<trace::Trace>(
        trace::Trace{.provenance = {.engine = "gpu", .device = "H100", .recorded = true}});
  }

  void settle() {
    while (bench_.working()) {
      workers_.wait_for_news(std::chrono::milliseconds(10));
      workers_.take_news();
      bench_.update(now_ += 1);
    }
  }

  void type(const std::string& text) {
    document_->edit(text);
    bench_.note_edit();
  }

  [[nodiscard]] const Column& column() const { return bench_.columns().at(0); }

  std::atomic<int> runs_ = 0;
  double now_ = 0;
  SharedDocument document_;
  Notices notices_;
  Workers workers_{[] {}};
  Bench bench_{workers_, notices_, {Machine{}, runner::Settings{}}};
};

TEST_F(BenchTest, TypingIsSimulatedAfterAPauseAndReachesTheGpuOnlyByKey) {
  bench_.show({plan()});
  settle();
  EXPECT_EQ(column().trace->provenance.engine, "gpu");

  for (const char* text : {"a", "ab", "abc"}) {
    type(text);
    bench_.update(now_ += Bench::typing_pause / 2);
  }
  EXPECT_EQ(runs_, 1);
  settle();
  EXPECT_EQ(runs_, 2);
  EXPECT_EQ(column().trace->outcome.standard_output, "abc");
  EXPECT_EQ(column().trace->provenance.engine, "sim");
  EXPECT_EQ(read_file(document_->outside_path()), "abc");

  bench_.engines.source = bench_.engines.preferred;  // As a new step does.
  bench_.run();
  EXPECT_EQ(bench_.engines.source, TraceSource::simulator);
  bench_.run_by_key();
  settle();
  EXPECT_EQ(column().trace->provenance.engine, "gpu");
}

TEST_F(BenchTest, TheLastGoodPictureStaysMarkedAsOld) {
  bench_.show({plan()});
  settle();
  const SharedTrace good = column().trace;
  type("error");
  settle();
  EXPECT_EQ(column().trace, good);
  EXPECT_TRUE(column().old());
  EXPECT_EQ(column().failure->diagnostics.at(0).line, 3);
  EXPECT_EQ(verdict_of(column()).text, "does not compile");

  document_->reset();
  bench_.run_by_key();
  settle();
  EXPECT_FALSE(column().old());
  EXPECT_EQ(verdict_of(column()).text, "PASS");
}

TEST_F(BenchTest, TimesJoinTheTraceThatWasTimedAndNoOther) {
  Experiments experiments(workers_, bench_, notices_);
  const auto finish = [&] {
    settle();
    for (; experiments.progress(); experiments.update()) {
      workers_.wait_for_news(std::chrono::milliseconds(10));
      workers_.take_news();
    }
  };
  bench_.show({plan()});
  settle();
  experiments.time_columns();
  finish();
  EXPECT_EQ(column().trace->timings.size(), 2);
  EXPECT_FALSE(column().old());

  experiments.time_columns();
  type("other code");
  finish();
  EXPECT_EQ(column().trace->timings.size(), 0);
}

TEST_F(BenchTest, AnEndlessRunIsCancelledWithoutWaiting) {
  document_->edit("loop");
  bench_.show({plan()});
  EXPECT_TRUE(bench_.working());
  bench_.cancel();
  EXPECT_FALSE(bench_.working());
  EXPECT_EQ(verdict_of(column()).text, "cancelled");
}

TEST_F(BenchTest, ARecordingCoversForASlowRun) {
  write_file(file_, "loop");
  document_ = open(Document::Kind::lesson_file);
  bench_.show({plan(recording())});
  EXPECT_EQ(column().trace, nullptr);
  bench_.update(now_ += Bench::stand_in_delay);
  EXPECT_TRUE(column().stands_in());
  EXPECT_EQ(origin_of(*column().trace), "recorded on H100");
}

TEST_F(BenchTest, LeavingWhatWasRecordedSwitchesVisiblyToALiveEngine) {
  bench_.engines.source = TraceSource::recording;
  bench_.show({plan(recording())});
  EXPECT_EQ(runs_, 0);
  EXPECT_TRUE(column().trace->provenance.recorded);

  bench_.show({plan()});
  settle();
  EXPECT_EQ(bench_.engines.source, TraceSource::gpu);
  EXPECT_FALSE(column().trace->provenance.recorded);
  EXPECT_THAT(notices_.all().at(0).text, HasSubstr("live run"));
}

TEST_F(BenchTest, WithNoToolkitOnlyRecordingsPlay) {
  bench_.engines = {Machine{.no_toolkit = "nvcc is missing"}, {}};
  bench_.show({plan(recording())});
  EXPECT_TRUE(column().trace->provenance.recorded);
  EXPECT_EQ(bench_.obstacle(TraceSource::simulator),
            "Running code needs the CUDA toolkit: nvcc is missing.");
  bench_.show({plan()});
  EXPECT_THAT(column().failure->message, HasSubstr("nvcc is missing"));
  document_->edit("left over from another machine");
  bench_.show({plan(recording())});
  EXPECT_THAT(column().failure->message, HasSubstr("Reset brings back the recording"));
  EXPECT_EQ(runs_, 0);
}

}  // namespace
}  // namespace smemlab::gui
