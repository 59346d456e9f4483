#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "course/store.h"

namespace smemlab::gui {

/// A source file in the window. Changes to it are kept as a draft in the user's data folder; the
/// file itself is written only by `save`.
class Document {
 public:
  enum class Kind : std::uint8_t {
    lesson_file,  ///< never written
    own_file,
    header,    ///< read-only, but follows the disk
    recorded,  ///< text from a trace
  };

  /// `name` is what traces and diagnostics call it. Throws an `Error` if `file` can't be read.
  Document(Kind kind, std::string name, std::filesystem::path file,
           const course::EditStore& drafts);
  Document(std::string name, std::string recorded_text);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool editable() const { return kind_ <= Kind::own_file; }
  [[nodiscard]] bool edited() const { return text_ != original_; }

  /// Grows with each change of the text.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// The file to open in an outside editor.
  [[nodiscard]] std::filesystem::path outside_path() const;

  /// False from a change until `approve`: a half-typed loop must not reach a GPU by itself.
  [[nodiscard]] bool approved() const { return approved_; }
  void approve() { approved_ = true; }

  void edit(std::string text);
  /// Keeps a copy of a text beside the draft, whatever is typed later, and says where.
  std::filesystem::path keep_copy(const std::string& text) const { return draft_->retire(text); }

  /// Back to the original. The edits stay on disk, beside the draft.
  void reset();

  /// How many other versions wait for the user's choice. They come from another window, or from the
  /// file itself if it was saved outside while there were edits.
  [[nodiscard]] std::size_t other_versions() const { return other_versions_; }

  /// Takes the next other version as the text, and keeps this one among the others.
  void show_other_version();

  /// Chooses the text as it stands.
  void keep_this_version();

  /// Writes the draft if the text has changed since the last time.
  void keep();

  /// Writes the draft of a lesson's file even if it is unchanged, for an outside editor to open.
  void hand_out();

  /// Overwrites the user's own file, keeping its byte order mark and line ends. Throws an
  /// `Error` while there are other versions.
  void save();

  /// Takes in what an outside editor or another window saved. True if there is something new.
  bool reload();

 private:
  using Stamp = std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

  static Stamp stamp(const std::filesystem::path& path);
  void take_in_draft();
  void take_in_file();
  void adopt(std::string text);

  Kind kind_;
  std::string name_;
  std::filesystem::path file_;
  std::optional<course::Draft> draft_;  ///< if editable
  course::Draft::Text seen_draft_;      ///< as this document last read or wrote it
  std::size_t other_versions_ = 0;
  std::string original_;
  std::string text_;
  Stamp file_stamp_;
  Stamp draft_stamp_;
  std::uint64_t revision_ = 0;
  std::uint64_t kept_revision_ = 0;
  bool approved_ = true;
};

}  // namespace smemlab::gui
