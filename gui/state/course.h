#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "course/catalogue.h"

namespace smemlab::gui {

/// The lessons on offer, kept in step with the packs' files.
class Course {
 public:
  /// Throws an `Error` if one of the folders is no pack.
  explicit Course(std::vector<std::filesystem::path> packs);

  [[nodiscard]] const course::Catalogue& catalogue() const { return *catalogue_; }

  /// Stays valid through reloads. Throws an `Error` if there is no such lesson.
  [[nodiscard]] std::shared_ptr<const course::Lesson> lesson(const std::string& id) const;

  /// Gives the id of the pack's first lesson.
  std::string add_pack(const std::filesystem::path& folder);

  /// Reads the packs again if one of their files has changed. True if so.
  bool reload();

 private:
  std::vector<std::filesystem::path> packs_;
  std::string stamp_;
  std::shared_ptr<const course::Catalogue> catalogue_;
};

}  // namespace smemlab::gui
