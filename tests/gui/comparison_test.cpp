#include "gui/state/comparison.h"

#include <gmock/gmock.h>

#include <atomic>
#include <latch>

#include "gui/state/experiments.h"
#include "tests/common/pretended_machine.h"
#include "tests/gui/files.h"

// The window's state around made-up runs and files: no compiler is needed, and a GPU is pretended.
namespace smemlab::gui {
namespace {

using testing::HasSubstr;

/// Its runs print the document's text. The text "error" doesn't compile, and "loop" never ends.
class ComparisonTest : public Files {
 protected:
  void SetUp() override {
    Files::SetUp();
    document_ = open(Document::Kind::lesson_file);
    machine_.make = [this](const model::Request& request, const Job& job) {
      return run(request, job);
    };
  }

  model::Trace run(const model::Request& request, const Job& job) {
    if (request.mode == model::Mode::timed) return {.timings = std::vector<model::Timing>(2)};
    const auto& edits = request.sources.edits;
    const std::string text = edits.empty() ? read_file(file_) : edits.begin()->second;
    const bool on_gpu = request.settings.engine == model::Engine::gpu;
    ++runs_;
    if (text == "error") throw model::CompileError("k.cu(3): no", {{"kernels/k.cu", 3, "no"}});
    if (text == "loop") {
      std::latch stopped(1);
      const std::stop_callback callback(job.stop, [&] { stopped.count_down(); });
      stopped.wait();
      throw Cancelled();
    }
    return {.provenance = {on_gpu ? "gpu" : "sim"}, .outcome = {.standard_output = text}};
  }

  Plan plan(SharedTrace recorded = nullptr) {
    const model::Request request{.sources = {.files = {document_->name()}}};
    return {.name = "buggy",
            .documents = {document_},
            .request = request,
            .timing_requests = {request},
            .recorded = std::move(recorded)};
  }

  static SharedTrace recording() {
    return std::make_shared<model::Trace>(
        model::Trace{.provenance = {.engine = "gpu", .device = "H100", .recorded = true}});
  }

  void settle() {
    while (comparison_.working()) {
      workers_.wait_for_news(std::chrono::milliseconds(10));
      workers_.take_news();
      comparison_.update(now_ += 1);
    }
  }

  void type(const std::string& text) {
    document_->edit(text);
    comparison_.note_edit();
  }

  [[nodiscard]] const Column& column() const { return comparison_.columns().at(0); }

  std::atomic<int> runs_ = 0;
  double now_ = 0;
  SharedDocument document_;
  test::PretendedMachine machine_;
  Notices notices_;
  Workers workers_{[] {}};
  Comparison comparison_{workers_, notices_, {machine_, model::Settings{}}};
};

TEST_F(ComparisonTest, TypingIsSimulatedAfterAPauseAndReachesTheGpuOnlyByKey) {
  comparison_.show({plan()});
  settle();
  EXPECT_EQ(column().trace->provenance.engine, "gpu");

  for (const char* text : {"a", "ab", "abc"}) {
    type(text);
    comparison_.update(now_ += Comparison::typing_pause / 2);
  }
  EXPECT_EQ(runs_, 1);
  settle();
  EXPECT_EQ(runs_, 2);
  EXPECT_EQ(column().trace->outcome.standard_output, "abc");
  EXPECT_EQ(column().trace->provenance.engine, "sim");
  EXPECT_EQ(read_file(document_->outside_path()), "abc");

  comparison_.engines.source = comparison_.engines.preferred;  // As a new step does.
  comparison_.run();
  EXPECT_EQ(comparison_.engines.source, TraceSource::simulator);
  comparison_.run_by_key();
  settle();
  EXPECT_EQ(column().trace->provenance.engine, "gpu");
}

TEST_F(ComparisonTest, TheLastGoodPictureStaysMarkedAsOld) {
  comparison_.show({plan()});
  settle();
  const SharedTrace good = column().trace;
  type("error");
  settle();
  EXPECT_EQ(column().trace, good);
  EXPECT_TRUE(column().old());
  EXPECT_EQ(column().failure->diagnostics.at(0).line, 3);
  EXPECT_EQ(column().outcome().text, "Does not compile");

  document_->reset();
  comparison_.run_by_key();
  settle();
  EXPECT_FALSE(column().old());
  EXPECT_EQ(column().outcome().text, "exited with 0 \u00b7 \"original\"");
}

TEST_F(ComparisonTest, TimesJoinTheTraceThatWasTimedAndNoOther) {
  Experiments experiments(workers_, comparison_, notices_);
  const auto finish = [&] {
    settle();
    for (; experiments.progress(); experiments.update()) {
      workers_.wait_for_news(std::chrono::milliseconds(10));
      workers_.take_news();
    }
  };
  comparison_.show({plan()});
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

TEST_F(ComparisonTest, AnEndlessRunIsCancelledWithoutWaiting) {
  document_->edit("loop");
  comparison_.show({plan()});
  EXPECT_TRUE(comparison_.working());
  comparison_.cancel();
  EXPECT_FALSE(comparison_.working());
  EXPECT_EQ(column().outcome().text, "Cancelled");
}

TEST_F(ComparisonTest, ARecordingCoversForASlowRun) {
  write_file(file_, "loop");
  document_ = open(Document::Kind::lesson_file);
  comparison_.show({plan(recording())});
  EXPECT_EQ(column().trace, nullptr);
  comparison_.update(now_ += Comparison::stand_in_delay);
  EXPECT_TRUE(column().stands_in());
  EXPECT_EQ(presentation::engine_of(*column().trace), "Recorded on H100");
}

TEST_F(ComparisonTest, LeavingWhatWasRecordedSwitchesVisiblyToALiveEngine) {
  comparison_.engines.source = TraceSource::recording;
  comparison_.show({plan(recording())});
  EXPECT_EQ(runs_, 0);
  EXPECT_TRUE(column().trace->provenance.recorded);

  comparison_.show({plan()});
  settle();
  EXPECT_EQ(comparison_.engines.source, TraceSource::gpu);
  EXPECT_FALSE(column().trace->provenance.recorded);
  EXPECT_THAT(notices_.all().at(0).text, HasSubstr("live run"));
}

TEST_F(ComparisonTest, WithNoToolkitOnlyRecordingsPlay) {
  comparison_.engines.machine = {.no_toolkit = "nvcc is missing"};
  comparison_.engines.source = comparison_.engines.preferred = TraceSource::recording;
  comparison_.show({plan(recording())});
  EXPECT_TRUE(column().trace->provenance.recorded);
  EXPECT_EQ(comparison_.obstacle(TraceSource::simulator),
            "Running code needs the CUDA toolkit: nvcc is missing.");
  comparison_.show({plan()});
  EXPECT_THAT(column().failure->message, HasSubstr("nvcc is missing"));
  document_->edit("left over from another machine");
  comparison_.show({plan(recording())});
  EXPECT_THAT(column().failure->message, HasSubstr("Reset brings back the recording"));
  EXPECT_EQ(runs_, 0);
}

}  // namespace
}  // namespace smemlab::gui
