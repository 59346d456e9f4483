#include "toolchain/libraries.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "source/lexer.h"

namespace smemlab::toolchain {
namespace {

struct Library {
  std::string_view start;  ///< of the names of its functions, headers and files
  std::string_view name;
  std::string_view package;
};

constexpr std::array cuda_libraries{
    Library{"cublas", "cuBLAS", "libcublas-dev"},
    Library{"cudnn", "cuDNN", "cudnn"},
    Library{"cufft", "cuFFT", "libcufft-dev"},
    Library{"curand", "cuRAND", "libcurand-dev"},
    Library{"cusolver", "cuSOLVER", "libcusolver-dev"},
    Library{"cusparse", "cuSPARSE", "libcusparse-dev"},
    Library{"nccl", "NCCL", "nccl"},
    Library{"nvrtc", "NVRTC", "cuda-nvrtc-dev"},
    Library{"nvtx", "NVTX", "cuda-nvtx-dev"},
    Library{"nvToolsExt", "NVTX", "cuda-nvtx-dev"},
    Library{"nvml", "NVML", "cuda-nvml-dev"},
    Library{"npp", "NPP", "libnpp-dev"},
};

/// Programs often make these libraries' handles long before they use them, if they ever do.
constexpr std::array libraries_with_handles{"cublasLt", "cudnn", "cusolverDn", "cusolverSp",
                                            "cusparse"};

/// Parts of the names of the runtime's functions, and what they belong to.
constexpr auto runtime_features = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"Graphics", "graphics interoperability"},
    {"Graph", "CUDA graphs"},
    {"Capture", "CUDA graphs"},
    {"Texture", "textures"},
    {"ChannelDesc", "textures"},
    {"Array", "textures"},
    {"Surface", "surfaces"},
    {"Cluster", "thread block clusters"},
    {"Ipc", "memory shared between processes"},
    {"Pool", "memory pools"},
    {"EntryPoint", "the driver API"},
});

const Library* library_of(std::string_view name) {
  const auto* found = std::ranges::find_if(
      cuda_libraries, [&](const Library& each) { return name.starts_with(each.start); });
  return found == cuda_libraries.end() ? nullptr : found;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Empty for a name that is not CUDA's.
std::string feature_of(std::string_view function) {
  const auto continues = [&](std::string_view start) {
    return function.starts_with(start) && function.size() > start.size() &&
           std::isupper(static_cast<unsigned char>(function[start.size()])) != 0;
  };
  if (const Library* library = library_of(function))
    return fmt::format("this part of {}", library->name);
  if (continues("cu")) return function.starts_with("cuTensorMap") ? "TMA" : "the driver API";
  if (!continues("cuda") && !continues("__cuda")) return {};
  const auto* found = std::ranges::find_if(
      runtime_features, [&](const auto& each) { return contains(function, each.first); });
  return std::string(found == runtime_features.end() ? "this function of the runtime"
                                                     : found->second);
}

}  // namespace

bool is_cuda_library(std::string_view name) {
  return library_of(name) != nullptr || name.starts_with("cuda") || name == "culibos" ||
         name == "nvidia-ml";
}

std::optional<std::string> stand_in_function(std::string_view name) {
  const std::string feature = feature_of(name);
  if (feature.empty() || !std::ranges::all_of(name, source::is_word_byte)) return std::nullopt;
  // `--default-stream per-thread` adds these to the names of all that takes a stream.
  if (name.ends_with("_ptds") || name.ends_with("_ptsz")) {
    return fmt::format(
        "__asm__(\".text; .globl {0}; {0}: jmp {1}@PLT\");\n"
        "__attribute__((constructor(101))) static void before_{0}(void) {{ "
        "smemlab_use_per_thread_streams(); }}\n",
        name, name.substr(0, name.size() - 5));
  }
  if (name.starts_with("nvtx")) return fmt::format("long {}(void) {{ return 0; }}\n", name);
  for (const std::string_view library : libraries_with_handles) {
    if (!name.starts_with(library)) continue;
    const std::string_view action = name.substr(library.size());
    if (action == "Create")
      return fmt::format(
          "int {}(void** handle) {{ static char held; *handle = &held; return 0; }}\n", name);
    if (action == "Destroy" || action == "SetStream")
      return fmt::format("int {}(void) {{ return 0; }}\n", name);
  }
  return fmt::format(
      "void {0}(void) {{ smemlab_refuse(\"smemlab does not support {1} (`{0}`)\"); }}\n", name,
      feature);
}

std::optional<std::string> advice_on_header(std::string_view header) {
  if (const Library* library = library_of(header)) {
    return fmt::format(
        "`{}` is {}'s header, which this toolkit lacks: add the package {} (conda-forge has it), "
        "or name its folder with -I",
        header, library->name, library->package);
  }
  if (header.starts_with("helper_")) {
    return fmt::format("`{}` comes with NVIDIA's CUDA samples: name their folder `Common` with -I",
                       header);
  }
  return std::nullopt;
}

}  // namespace smemlab::toolchain
