// Confinement keeps NVRTC from reading a file, but not from asking whether it exists, which is all
// that `__has_include` does. These replace the C library's functions, so that a file which can't be
// read is not there. They leave out <sys/stat.h>, whose declarations differ between its versions.
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

namespace {

/// Gives 0, or -1 as for a missing file.
int look_at(const char* path, void* status) {
  constexpr int current_folder = -100;
  constexpr int read_without_waiting = 04000;
  const long file = syscall(SYS_openat, current_folder, path, read_without_waiting);
  const bool found = file >= 0 && syscall(SYS_fstat, file, status) == 0;
  if (file >= 0) syscall(SYS_close, file);
  if (!found) errno = ENOENT;
  return found ? 0 : -1;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {
int hidden_xstat(int version, const char* path, void* status) __asm__("__xstat");
int hidden_stat(const char* path, void* status) __asm__("stat");

int hidden_xstat(int /*version*/, const char* path, void* status) { return look_at(path, status); }
int hidden_stat(const char* path, void* status) { return look_at(path, status); }
}
#pragma GCC visibility pop
