#include "support/platform.h"

#include <unistd.h>

#include <cstdlib>

namespace smemlab::platform {

// After an update has replaced the program, the link names a file that is gone, in the same folder.
std::filesystem::path own_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

void become(const std::filesystem::path& program, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program);
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t at = 0; at < arguments.size(); ++at) words[at] = arguments[at].data();
  execv(program.c_str(), words.data());
  throw std::system_error(errno, std::generic_category(), "cannot start " + program.string());
}

std::filesystem::path redirected_input() {
  std::error_code none;
  const std::filesystem::path file = std::filesystem::canonical("/dev/stdin", none);
  return std::filesystem::is_regular_file(file, none) ? file : std::filesystem::path();
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool takes_output(std::FILE* stream) { return write(fileno(stream), "", 0) == 0; }

std::error_code write_access(const std::filesystem::path& file) {
  return {access(file.c_str(), W_OK) == 0 ? 0 : errno, std::generic_category()};
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace smemlab::platform
