#pragma once

#include <set>

#include "pages/edition.h"

namespace smemlab::web {

/// Any file of a static site but its pages.
extern const FileKind site_part;

struct Site {
  std::map<std::string, std::string> files;  ///< by their paths in it
  std::set<std::string> notes;               ///< sentences on what its students can't do
};

/// The course as a static site. Throws `NotDone` unless every run was done.
Site make_site(const runs::Runs& runs, const course::Catalogue& catalogue,
               const model::Settings& settings, bool solutions, const Job& job);

/// A lesson's file in a site's folder that the site no longer has, and which may hold a solution.
struct LeftOver {
  std::filesystem::path file;
  bool is_as_exported = false;  ///< by the last export, so nothing is lost with it
};

/// Call before `files` are written there.
std::vector<LeftOver> left_over(const std::filesystem::path& folder,
                                const std::map<std::string, std::string>& files);

}  // namespace smemlab::web
