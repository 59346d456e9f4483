#include "device/unsupported.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "ptx/instructions.h"

namespace smemlab::device {
namespace {

struct Feature {
  std::string_view opcodes;  ///< each between spaces
  std::string_view name;
  bool runs_on_gpu = false;
};

constexpr std::array features{
    Feature{" tex tld4 txq istypep ", "textures"},
    Feature{" suld sust sured suq ", "surfaces"},
    // `ptx::lower` has replaced the usual forms of these.
    Feature{" wmma mma wgmma tcgen05 ldmatrix stmatrix movmatrix ", "this use of tensor cores"},
    Feature{" cp mbarrier tensormap ",
            "TMA, the bulk copies that `cuda::memcpy_async` also makes from -arch=sm_90 on"},
    Feature{" mapa getctarank clusterlaunchcontrol ", "thread block clusters"},
    Feature{" alloca stacksave stackrestore ", "`alloca`", true},
    Feature{" vadd vsub vabsdiff vmin vmax vshl vshr vmad vset vadd2 vsub2 vavrg2 vabsdiff2 vmin2 "
            "vmax2 vset2 vadd4 vsub4 vavrg4 vabsdiff4 vmin4 vmax4 vset4 ",
            "SIMD video intrinsics", true},
};

const Feature* feature_of(const ptx::Instruction& instruction) {
  static constexpr Feature partial_votes{"", "votes at a barrier for a part of a block"};
  static constexpr Feature clusters{"", "thread block clusters"};
  if (instruction.has("proxy")) return &features[3];
  if (ptx::is_barrier(instruction)) {
    if (instruction.has("cluster")) return &clusters;
    return instruction.has("red") && !ptx::is_block_barrier(instruction) ? &partial_votes : nullptr;
  }
  const std::string word = " " + instruction.opcode + " ";
  const auto* found = std::ranges::find_if(features, [&](const Feature& feature) {
    return feature.opcodes.find(word) != std::string_view::npos;
  });
  return found == features.end() ? nullptr : found;
}

}  // namespace

bool unsupported_everywhere(const ptx::Instruction& instruction) {
  const Feature* feature = feature_of(instruction);
  return feature != nullptr && !feature->runs_on_gpu;
}

bool is_built_in(const ptx::Function& function) {
  const std::string& name = function.name;
  return name == "vprintf" || name == "__assertfail" || name == "malloc" || name == "free";
}

std::string feature_name(const ptx::Instruction& instruction) {
  std::string written = instruction.opcode;
  for (const std::string& modifier : instruction.modifiers) written += "." + modifier;
  const Feature* feature = feature_of(instruction);
  if (feature == nullptr) return "the PTX instruction `" + written + "`";
  return std::string(feature->name) + " (`" + written + "`)";
}

std::string feature_name(const ptx::Function& function) {
  if (function.name.starts_with("cuda") || function.name.starts_with("__cudaCDP")) {
    return "dynamic parallelism or other CUDA calls in device code (`" + function.name + "`)";
  }
  return "calling `" + function.name + "`, which no source file defines";
}

}  // namespace smemlab::device
