#include "runtime/process/pipe.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

namespace smemlab::runtime {

Pipe::Pipe(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_WRONLY | O_CLOEXEC)) {}

void Pipe::send(std::string_view bytes) const {
  while (!bytes.empty()) {
    // Not `write`, which takes a lock in a checked program.
    const ssize_t sent = syscall(SYS_write, descriptor_, bytes.data(), bytes.size());
    if (sent < 0 && errno != EINTR) return;  // the runner is gone, and this process soon will be
    if (sent > 0) bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
}

}  // namespace smemlab::runtime
