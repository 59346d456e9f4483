#pragma once

#include <list>
#include <string>

#include "gui/editor/source_editor.h"
#include "gui/panels/frame.h"

namespace smemlab::gui {

/// One column's source: which of its files is shown, and an editor for each.
class SourcePanel {
 public:
  /// Follows the scene, the player and requests to the file that they are about. Call it once a
  /// frame, before anything else here.
  void choose_file(Frame& frame, std::size_t column);

  /// Null if the column has no file.
  [[nodiscard]] const SharedDocument& document() const { return shown_; }
  void show(SharedDocument document) { shown_ = std::move(document); }

  void draw(Frame& frame, std::size_t column, float font_size);

 private:
  struct Open {
    std::weak_ptr<Document> document;
    SourceEditor editor;
    std::uint64_t revision = 0;                   ///< of the document, as the editor has it
    std::weak_ptr<const model::Trace> built_for;  ///< of which `compiled_out` tells
    std::vector<std::uint32_t> compiled_out;
  };

  Open& open(const SharedDocument& document);
  void follow_scene(const Frame& frame, const Column& column);

  std::list<Open> open_;
  SharedDocument shown_;
  std::string scene_seen_;
  const model::Trace* trace_seen_ = nullptr;
  model::Id file_seen_ = model::no_id;
};

}  // namespace smemlab::gui
