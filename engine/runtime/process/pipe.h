#pragma once

#include <filesystem>
#include <string_view>

namespace smemlab::runtime {

/// A named pipe to the runner. It stays open until the process ends.
class Pipe {
 public:
  explicit Pipe(const std::filesystem::path& path);

  /// Safe in a signal handler.
  void send(std::string_view bytes) const;

 private:
  int descriptor_;
};

}  // namespace smemlab::runtime
