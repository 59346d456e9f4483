#include "gui/state/bench.h"

#include <gmock/gmock.h>

#include <atomic>
#include <latch>

#include "gui/state/folder_listing.h"
#include "gui/state/preferences.h"
#include "gui/state/verdict.h"
#include "support/files.h"

// The window's state around made-up runs and files: no compiler is needed, and a GPU is pretended.
namespace smemlab::gui {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class Files : public testing::Test {
 protected:
  SharedDocument open(Document::Kind kind) {
    return std::make_shared<Document>(kind, "kernels/k.cu", file_, drafts_);
  }

  /// A file system's clock may not tick between two writes.
  static void save_outside(const fs::path& path, std::string_view text) {
    write_file(path, text);
    fs::last_write_time(path, fs::last_write_time(path) + std::chrono::seconds(2));
  }

  void SetUp() override { write_file(file_, "original\n"); }

  TemporaryFolder folder_;
  fs::path file_ = folder_.path() / "a b\u00e9" / "k.cu";
  workbook::EditStore drafts_{folder_.path() / "edits"};
};

TEST_F(Files, EditsSurviveAndLeaveTheFileAlone) {
  for (const auto kind : {Document::Kind::lesson_file, Document::Kind::own_file}) {
    const SharedDocument first = open(kind);
    first->edit("changed\n");
    first->keep();
    EXPECT_EQ(read_file(file_), "original\n");

    const SharedDocument second = open(kind);
    EXPECT_EQ(second->text(), "changed\n");
    EXPECT_FALSE(second->approved());
    second->reset();
    EXPECT_EQ(open(kind)->text(), "original\n");
  }
}

TEST_F(Files, SaveWritesOnlyTheUsersOwnFileAndKeepsItsStyle) {
  write_file(file_, "\xEF\xBB\xBFone\r\ntwo\r\n");
  const SharedDocument lesson = open(Document::Kind::lesson_file);
  lesson->edit("no\n");
  lesson->save();
  EXPECT_EQ(read_file(file_), "\xEF\xBB\xBFone\r\ntwo\r\n");

  const SharedDocument own = open(Document::Kind::own_file);
  EXPECT_EQ(own->text(), "one\ntwo\n");
  own->edit("one\nthree\n");
  own->save();
  EXPECT_EQ(read_file(file_), "\xEF\xBB\xBFone\r\nthree\r\n");
  EXPECT_FALSE(own->edited());
  EXPECT_FALSE(own->reload());
}

TEST_F(Files, AnOutsideSaveReloads) {
  const SharedDocument own = open(Document::Kind::own_file);
  own->edit("typed\n");
  own->keep();
  EXPECT_FALSE(own->reload());
  save_outside(file_, "outside\r\n");
  EXPECT_TRUE(own->reload());
  EXPECT_EQ(own->text(), "outside\n");
  EXPECT_FALSE(own->edited());

  const SharedDocument lesson = open(Document::Kind::lesson_file);
  lesson->hand_out();
  save_outside(lesson->outside_path(), "mine\n");
  EXPECT_TRUE(lesson->reload());
  EXPECT_EQ(lesson->text(), "mine\n");
  EXPECT_EQ(read_file(file_), "outside\r\n");
}

TEST_F(Files, BinaryFilesAreRefusedByName) {
  write_file(file_, std::string("\177ELF\0\0", 6));
  EXPECT_THAT([&] { open(Document::Kind::own_file); },
              testing::ThrowsMessage<Error>(HasSubstr("k.cu is not a text file")));
}

TEST_F(Files, TheOpenDialogListsFoldersThenProgramsAndTraces) {
  for (const char* name : {"z/x", "a.smemtrace", "b.cu", "c.txt", ".hidden.cu"}) {
    write_file(file_.parent_path() / name, "");
  }
  using Entry = FolderListing::Entry;
  EXPECT_THAT(list_folder(file_.parent_path()).entries,
              ElementsAre(Entry{"z", true}, Entry{"a.smemtrace"}, Entry{"b.cu"}, Entry{"k.cu"}));
  EXPECT_NE(list_folder(folder_.path() / "missing").error, "");
}

TEST_F(Files, PreferencesAreKeptAndBadOnesIgnored) {
  Preferences chosen{.theme = "dark", .width = 1500, .lesson = "scan-races"};
  chosen.zoom_by(3);
  chosen.panes.at(Emphasis::source).details = 0.3F;
  save_preferences(file_, chosen);
  EXPECT_EQ(load_preferences(file_), chosen);

  for (const char* text :
       {"", "{", "[1]", R"({"format": 1, "zoom": 1e9, "width": "x", "panes": 3})",
        R"({"format": 2, "theme": "dark"})"}) {
    write_file(file_, text);
    EXPECT_EQ(load_preferences(file_), Preferences()) << text;
  }
  save_preferences(file_, chosen);
  EXPECT_EQ(read_file(file_), R"({"format": 2, "theme": "dark"})");
}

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
                    .trace = [=, this](const Job& job) { return run(text, on_gpu, job); }};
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
  EXPECT_EQ(bench_.obstacle(TraceSource::simulator), "nvcc is missing");
  bench_.show({plan()});
  EXPECT_THAT(column().failure->message, HasSubstr("nvcc is missing"));
  EXPECT_EQ(runs_, 0);
}

}  // namespace
}  // namespace smemlab::gui
