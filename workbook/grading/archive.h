#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/error.h"

/// The files in a folder or a zip. Nothing is unpacked to disk.
namespace smemlab::grading {

struct Entry {
  std::filesystem::path name;  ///< relative
  /// Gives nothing for a file of more than so many bytes. Throws a `DamagedZip`, or an `Error` that
  /// a student can be told.
  std::function<std::optional<std::string>(std::size_t most)> read;
};

class DamagedZip : public Error {
 public:
  using Error::Error;
};

Entry entry_of_file(const std::filesystem::path& file);

// These throw an `Error` for what can't be read or is past a limit. The entries are in order.
std::vector<Entry> entries_of_folder(const std::filesystem::path& folder);
std::vector<Entry> entries_of_zip(const std::filesystem::path& file);
/// Their names start with that of the zip.
std::vector<Entry> entries_of_zip(const Entry& zip);

/// The bytes of a zip with these files, by their names.
std::string zip_of(const std::map<std::string, std::string>& files);

bool is_zip(const std::filesystem::path& name);

}  // namespace smemlab::grading
