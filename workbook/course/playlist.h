#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "course/catalogue.h"

namespace smemlab::course {

/// A lecture: slides of several lessons, in the order that a clicker walks them (docs/lecture.md).
struct Playlist {
  struct Entry {
    std::string lesson;
    std::size_t slide = 0;  ///< a step, from 0; after the last, the rule and then the exercise

    bool operator==(const Entry&) const = default;
  };

  std::vector<Entry> entries;  ///< at least one
};

/// `name` is a file, or else that of a playlist that comes with smemlab. Throws an `Error` that
/// lists the mistakes, each with its line.
Playlist load_playlist(const std::filesystem::path& name, const Catalogue& catalogue);

}  // namespace smemlab::course
