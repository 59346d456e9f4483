#include "clang/front_end/invocation.h"

#include <fmt/format.h>

#include "clang/front_end/headers.h"
#include "clang/front_end/source_edits.h"

namespace smemlab::clang {
namespace {

/// These follow our header, whose names a macro such as `T` would otherwise replace.
std::string definitions_of(const std::vector<std::string>& defines) {
  std::string text;
  for (const std::string& define : defines) {
    const std::size_t sign = define.find('=');
    text += fmt::format("#define {} {}\n", define.substr(0, sign),
                        sign == std::string::npos ? "1" : define.substr(sign + 1));
  }
  return text + "#include <assert.h>\n";
}

/// A host function that names a kernel has it compiled for the device.
std::string naming_instances(const std::vector<std::string>& instances) {
  if (instances.empty()) return "";
  std::string text = "\n\n#line 1 \"<instances>\"\nvoid __smemlab_instances() {\n";
  for (const std::string& instance : instances) text += fmt::format("(void)&{};\n", instance);
  return text + "}\n";
}

}  // namespace

Invocation invocation_for(const DeviceCode& code, Additions additions) {
  if (!code.texts.contains(code.file)) throw Error("there is no file " + code.file + " to compile");
  Invocation invocation{
      .arguments = {
          "-cc1", "-triple", "nvptx64-nvidia-cuda", "-aux-triple", "x86_64-unknown-linux-gnu",
          "-fcuda-is-device", "-target-cpu", fmt::format("sm_{}", code.architecture),
          "-std=gnu++17", "-O0", "-emit-llvm", "-disable-llvm-passes",
          "-debug-info-kind=standalone",
          // As in nvcc's debug build.
          "-ffp-contract=off", "-fno-strict-return", "-fclang-abi-compat=17", "-fno-rtti",
          "-fno-threadsafe-statics", "-fno-sized-deallocation", "-fno-cuda-host-device-constexpr",
          // Of Clang's warnings, some of which are errors by default, only those that
          // nvcc refuses.
          "-Wno-everything", "-Werror=return-mismatch", "-Werror=zero-length-array",
          "-Werror=increment-bool", "-Werror=address-of-temporary", "-ferror-limit", "20",
          "-fno-builtin", "-nostdsysteminc", "-nobuiltininc", "-isystem",
          std::string(header_folder), "-I", ".", "-include",
          fmt::format("{}{}", header_folder, prelude_header), "-o", "-", "-x", "cuda", code.file}};

  for (auto& [name, text] : own_headers())
    invocation.files[std::string(header_folder) + name] = std::move(text);
  invocation.files[fmt::format("{}{}", header_folder, prelude_header)] +=
      definitions_of(code.defines);
  for (const auto& [path, text] : code.texts) {
    std::string& edited = invocation.files[path] = as_clang_accepts(text);
    if (additions >= Additions::extern_witnesses) edited = with_extern_witnesses(edited);
  }
  if (additions >= Additions::instances)
    invocation.files[code.file] += naming_instances(code.instances);
  return invocation;
}

}  // namespace smemlab::clang
