#include "gui/state/document.h"

#include <array>
#include <utility>

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace smemlab::gui {
namespace fs = std::filesystem;
namespace {

constexpr std::uintmax_t largest_source = 16 << 20;

std::string read_source(const fs::path& path) {
  std::error_code unknown;
  if (const auto size = fs::file_size(path, unknown); !unknown && size > largest_source) {
    throw Error(path.string() + " is too large for a source file: the limit is 16 MiB");
  }
  std::string text = normalise_text(read_file(path));
  if (text.find('\0') != std::string::npos) throw Error(path.string() + " is not a text file");
  return text;
}

/// `text` with the byte order mark and the line ends of `model`.
std::string in_style_of(std::string_view model, std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const bool crlf = model.find("\r\n") != std::string_view::npos;
  std::string bytes(model.starts_with(byte_order_mark) ? byte_order_mark : "");
  for (const char c : text) {
    if (c == '\n' && crlf) bytes += '\r';
    bytes += c;
  }
  return bytes;
}

}  // namespace

Document::Document(Kind kind, std::string name, fs::path file, const course::EditStore& drafts)
    : kind_(kind),
      name_(std::move(name)),
      file_(std::move(file)),

      original_(read_source(file_)),
      text_(original_),
      file_stamp_(stamp(file_)) {
  if (!editable()) return;
  draft_ = kind_ == Kind::own_file ? drafts.program_draft(file_) : drafts.draft(name_);
  draft_stamp_ = stamp(draft_->path());
  if (draft_stamp_) seen_draft_ = text_ = read_source(draft_->path());
  approved_ = !edited();
  // A draft of format 1 has no note of its base, so only the times can tell.
  if (edited() && !draft_->is_based_on(original_).value_or(draft_stamp_ >= file_stamp_)) {
    draft_->add_other_version(original_);
    draft_->note_base(original_);
  }
  other_versions_ = draft_->other_versions().size();
}

Document::Document(std::string name, std::string recorded_text)
    : kind_(Kind::recorded),
      name_(std::move(name)),
      original_(std::move(recorded_text)),
      text_(original_) {}

Document::Stamp Document::stamp(const fs::path& path) {
  std::error_code missing;
  const auto time = fs::last_write_time(path, missing);
  if (missing) return std::nullopt;
  return std::pair(time, fs::file_size(path, missing));
}

fs::path Document::outside_path() const {
  return kind_ == Kind::lesson_file ? draft_->path() : file_;
}

void Document::edit(std::string text) {
  if (text == text_) return;
  text_ = std::move(text);
  ++revision_;
  approved_ = false;
}

void Document::reset() {
  if (editable() && edited()) draft_->retire(text_);
  edit(original_);
  approve();
  keep();
}

void Document::keep() {
  if (kept_revision_ == revision_ || !editable()) return;
  const auto text = edited() ? std::optional(text_) : std::nullopt;
  draft_->replace(seen_draft_, text);
  seen_draft_ = text;
  kept_revision_ = revision_;
  if (text) draft_->note_base(original_);
}

void Document::show_other_version() {
  keep();
  const std::vector<fs::path> others = draft_->other_versions();
  if (others.empty()) return;
  const std::string other = read_source(others.front());
  if (other != text_) draft_->add_other_version(text_);
  edit(other);
  keep();
  fs::remove(others.front());
  other_versions_ = draft_->other_versions().size();
}

void Document::keep_this_version() {
  keep();
  draft_->retire_other_versions();
  other_versions_ = 0;
}

void Document::hand_out() {
  if (kind_ != Kind::lesson_file) return;
  draft_->replace(seen_draft_, text_);
  seen_draft_ = text_;
}

void Document::save() {
  if (kind_ != Kind::own_file || !edited()) return;
  // Times are coarse, so they are not trusted before a write.
  file_stamp_.reset();
  draft_stamp_.reset();
  reload();
  if (other_versions_ > 0) {
    throw Error("`" + name_ + "` was not saved: it has another version. Choose one first.");
  }
  const fs::path target = fs::weakly_canonical(file_);  // A link stays a link.
  const std::string before = fs::exists(target) ? read_file(target) : "";
  write_file(target, in_style_of(before, text_));
  original_ = text_;
  kept_revision_ = revision_;
  if (seen_draft_) draft_->replace(seen_draft_, std::nullopt);
  seen_draft_.reset();
}

/// Takes a text that is on disk already.
void Document::adopt(std::string text) {
  edit(std::move(text));
  kept_revision_ = revision_;
}

void Document::take_in_draft() {
  course::Draft::Text now;
  if (draft_stamp_) now = read_source(draft_->path());
  if (now == seen_draft_) return;
  if (kept_revision_ != revision_) return keep();  // Both have changed, so both are kept.
  seen_draft_ = now;
  // Another window has saved or reset the file. A lesson's draft may be gone only for a moment:
  // some editors remove a file before they write it again.
  if (!now && kind_ == Kind::own_file) now = original_;
  if (now) adopt(*now);
}

void Document::take_in_file() {
  std::string now = read_source(file_);
  if (now == original_) return;
  const bool has_own_edits = edited() && text_ != now;
  if (has_own_edits && kind_ == Kind::own_file) {
    keep();
    draft_->add_other_version(now);
    draft_->note_base(now);
  }
  original_ = std::move(now);
  if (!has_own_edits) edit(original_);
  keep();
}

bool Document::reload() {
  if (kind_ == Kind::recorded) return false;
  const std::pair before(revision_, other_versions_);
  if (draft_) {
    const Stamp now = stamp(draft_->path());
    if (std::exchange(draft_stamp_, now) != now || (!now && seen_draft_)) take_in_draft();
  }
  // Some editors remove a file before they write it again, so a missing one is no change.
  if (const Stamp now = stamp(file_); now && std::exchange(file_stamp_, now) != now) take_in_file();
  if (draft_) other_versions_ = draft_->other_versions().size();
  return std::pair(revision_, other_versions_) != before;
}

}  // namespace smemlab::gui
