#pragma once

#include "pages/edition.h"

namespace smemlab::web {

/// Any file of a static site but its pages.
extern const FileKind site_part;

/// The course as a static site, by each file's path in it. Throws `NotDone` unless every run was
/// done.
std::map<std::string, std::string> site_files(const runs::Runs& runs,
                                              const course::Catalogue& catalogue,
                                              const model::Settings& settings, bool solutions,
                                              const Job& job);

}  // namespace smemlab::web
