#pragma once

#include <filesystem>

namespace smemlab {

/// The folder above the running program's `bin`. A build tree has the shape of an installation.
std::filesystem::path install_prefix();

/// Read-only data: `lessons`, `kernels`, `assets` and `fonts`.
std::filesystem::path share_folder();

/// smemlab's CUDA runtime and helper programs.
std::filesystem::path library_folder();

// The user's own folders, after the XDG Base Directory Specification. Asking for one makes it, for
// the user alone.
std::filesystem::path cache_folder();   ///< compiled programs
std::filesystem::path config_folder();  ///< window settings
std::filesystem::path data_folder();    ///< progress and edits

}  // namespace smemlab
