// smemlab-nvrtc LIBRARY SOURCE OUTPUT [OPTION | --name=EXPRESSION]... [--then SOURCE OUTPUT ...]
//
// Compiles each SOURCE to the PTX file OUTPUT with the NVRTC in LIBRARY, until one fails, and
// prints its messages. As a process of its own, a compiler that hangs or crashes on half-typed code
// can simply be ended.

#include <dlfcn.h>
#include <nvrtc.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace {

constexpr const char* usage = "usage: smemlab-nvrtc LIBRARY SOURCE OUTPUT [OPTION]...";

[[noreturn]] void fail(const char* cause) {
  std::fprintf(stderr, "%s\n", cause);
  std::_Exit(EXIT_FAILURE);
}

template <typename Function>
Function find(void* library, const char* name) {
  void* address = dlsym(library, name);
  if (address == nullptr) fail(dlerror());
  return reinterpret_cast<Function>(address);
}

#define NVRTC(function) find<decltype(&(function))>(library, #function)

std::string fetch(nvrtcProgram program, decltype(&nvrtcGetPTXSize) measure,
                  decltype(&nvrtcGetPTX) copy) {
  std::size_t size = 0;
  if (measure(program, &size) != NVRTC_SUCCESS || size == 0) return {};
  std::string text(size, '\0');
  if (copy(program, text.data()) != NVRTC_SUCCESS) return {};
  text.pop_back();
  return text;
}

/// `words` are SOURCE, OUTPUT and the options.
void compile(void* library, std::span<char*> words) {
  if (words.size() < 2) fail(usage);
  const std::string source = std::string("#include \"") + words[0] + "\"\n";
  nvrtcProgram program = nullptr;
  if (NVRTC(nvrtcCreateProgram)(&program, source.c_str(), "kernels", 0, nullptr, nullptr) !=
      NVRTC_SUCCESS) {
    fail("NVRTC cannot start");
  }
  constexpr std::string_view name_option = "--name=";
  std::vector<const char*> options;
  for (const char* option : words.subspan(2)) {
    if (std::string_view(option).starts_with(name_option)) {
      NVRTC(nvrtcAddNameExpression)(program, option + name_option.size());
    } else {
      options.push_back(option);
    }
  }
  if (NVRTC(nvrtcCompileProgram)(program, static_cast<int>(options.size()), options.data()) !=
      NVRTC_SUCCESS) {
    fail(fetch(program, NVRTC(nvrtcGetProgramLogSize), NVRTC(nvrtcGetProgramLog)).c_str());
  }
  std::ofstream output(words[1]);
  output << fetch(program, NVRTC(nvrtcGetPTXSize), NVRTC(nvrtcGetPTX));
  output.close();
  if (output) return;
  std::remove(words[1]);
  fail("cannot write the compiled code: is the disk full?");
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4) fail(usage);
  void* library = dlopen(argv[1], RTLD_LAZY);
  if (library == nullptr) fail(dlerror());
  char** const end = argv + argc;
  for (char** before = argv + 1; before != end;) {
    char** const next = std::find(before + 1, end, std::string_view("--then"));
    compile(library, {before + 1, next});
    before = next;
  }
  std::_Exit(EXIT_SUCCESS);
}
