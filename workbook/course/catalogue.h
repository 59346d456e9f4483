#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "course/lesson.h"
#include "course/mistake.h"

namespace smemlab::course {

/// The lessons that could be read. To reload, load another one.
struct Catalogue {
  std::vector<Lesson> lessons;    ///< in the order of the course
  std::vector<Mistake> mistakes;  ///< of the lessons that are left out

  [[nodiscard]] const Lesson* find(std::string_view id) const;

  /// Throws an `Error` with the lesson's mistakes, or with the ids that there are.
  [[nodiscard]] const Lesson& at(std::string_view id) const;

  /// The first lesson about a finding's kind that has its cause; else, for shared memory, the first
  /// that names no causes. May be null.
  [[nodiscard]] const Lesson* teaching(const model::Finding& finding) const;

  /// Puts a pack's lessons at the end, in place of any with the same ids.
  void add(const Catalogue& pack);
};

/// One pack's lessons. Throws an `Error` if `root` has no `lessons` folder.
Catalogue load_pack(const std::filesystem::path& root);

/// The built-in lessons, then each pack's.
Catalogue load_catalogue(const std::vector<std::filesystem::path>& packs = {});

/// The same, but only good for `Catalogue::teaching`, and for the id and title of what that gives.
/// Reading all of the course would take longer than checking a small program.
Catalogue load_headings(const std::vector<std::filesystem::path>& packs);

/// Changes when a file of the packs is saved, added or removed. Reads no file, so it can be polled.
std::string pack_stamp(const std::vector<std::filesystem::path>& packs);

}  // namespace smemlab::course
