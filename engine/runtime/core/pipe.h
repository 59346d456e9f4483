#pragma once

#include <filesystem>
#include <string_view>

#include "runtime/protocol.h"

namespace smemlab::runtime {

/// A named pipe to the runner. It stays open until the process ends.
class Pipe {
 public:
  explicit Pipe(const std::filesystem::path& path);

  // Safe in a signal handler.
  void send(std::string_view bytes) const;
  void send(const Notice& notice) const;

 private:
  int descriptor_;
};

/// Cuts `text` short if it must. Safe in a signal handler.
Notice make_notice(Notice::Kind kind, std::string_view text, const Frames& frames = {});

}  // namespace smemlab::runtime
