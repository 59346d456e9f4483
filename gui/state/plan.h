#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "course/stage_run.h"
#include "gui/state/document.h"
#include "presentation/run_choice.h"

namespace smemlab::gui {

using presentation::SharedTrace;
using SharedDocument = std::shared_ptr<Document>;

/// How programs are run, whatever they are.
struct RunOptions {
  model::Settings settings;
  bool optimised = false;
  std::optional<model::Moment> wanted;  ///< its block is kept too
};

/// What one side shows: a lesson's stage, the user's program, or a run from a file.
struct Plan {
  std::string name;  ///< "buggy", "scan.cu"
  std::string title;
  std::vector<SharedDocument> documents;  ///< the one to show first comes first

  /// Of the files as they are on disk. Nothing if there is nothing to run.
  std::optional<model::Request> request;
  std::vector<model::Request> timing_requests;

  /// Stands for the run while no document is edited. May be null.
  SharedTrace recorded;

  /// The solution's run, whose outputs this one should have.
  std::optional<model::Request> expected;
  bool is_version = false;  ///< of a program whose other version is the other side

  std::vector<std::string> plain_commands;  ///< that reproduce a lesson's stage

  /// One of the plan's requests, with these options and the documents as they are now.
  [[nodiscard]] model::Request completed(model::Request base, const RunOptions& options) const;

  /// Empty unless the stage is there to show a compiler's error: then part of that error.
  [[nodiscard]] std::string expected_error() const;

  [[nodiscard]] bool edited() const;
  [[nodiscard]] SharedDocument document(const std::string& file) const;
};

/// `kernel` and `host` are the stage's files. `run` gives the stage and the values.
Plan stage_plan(const course::Lesson& lesson, const course::StageRun& run,
                const SharedDocument& kernel, const SharedDocument& host);

/// Throws an `Error` if one of the files can't be read.
Plan program_plan(const model::Request& request, const course::EditStore& drafts);

/// The program with this text in place of its first file, for good.
Plan kept_plan(model::Request request, const std::string& text, const course::EditStore& drafts);

Plan trace_plan(const SharedTrace& trace, const std::string& file_name);

}  // namespace smemlab::gui
