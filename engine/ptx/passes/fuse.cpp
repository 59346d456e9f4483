// A vector access must be aligned, and scalar ones need not be. So the optimised build's having one
// on a line is not enough: the address must be aligned by its arithmetic, or else the scalars must
// be one copy of a structure, on a line where nothing else can explain the optimised build's
// widths.

#include <algorithm>
#include <tuple>

#include "ptx/debug/names.h"
#include "ptx/instructions.h"
#include "ptx/passes/joiner.h"
#include "ptx/passes/passes.h"

namespace smemlab::ptx {
namespace {

/// A source line's loads, or its stores.
using Side = std::pair<model::Location, std::string>;

/// How many accesses there are of each width.
using Widths = std::map<unsigned, std::size_t>;

std::size_t count_narrower(const Widths& widths, unsigned width) {
  std::size_t count = 0;
  for (const auto& [other, number] : widths) count += other < width ? number : 0;
  return count;
}

Side side_of(const Instruction& access, const FileTable& files) {
  return {files.locate(access.position), access.opcode};
}

/// The accesses of an optimised build that may be to shared memory.
class Evidence {
 public:
  Evidence(const Module& optimised, const FileTable& files) {
    for (const Function& function : optimised.functions) {
      for (const Instruction& access : function.body) {
        const Side side = side_of(access, files);
        if (accessed_address(access) == nullptr || names_other_space(access) ||
            !side.first.known()) {
          continue;
        }
        ++widths_[{"", side}][access_width(access)];
        ++widths_[{function.name, side}][access_width(access)];
      }
    }
  }

  /// Those of the same function, since a template's instances differ; if it was inlined, all.
  [[nodiscard]] Widths of(const std::string& function, const Side& side) const {
    auto found = widths_.find({function, side});
    if (found == widths_.end()) found = widths_.find({"", side});
    return found == widths_.end() ? Widths{} : found->second;
  }

 private:
  std::map<std::pair<std::string, Side>, Widths> widths_;
};

class Fuser {
 public:
  /// Without `evidence`, an address's alignment is reason enough.
  Fuser(Function& function, const Symbols& symbols, const FileTable& files,
        const Evidence* evidence)
      : function_(function),
        files_(files),
        evidence_(evidence),
        addresses_(function, symbols),
        joiner_(function, addresses_) {}

  void run() {
    const std::vector<BasicBlock> blocks = basic_blocks(function_);
    for (const unsigned width : {16, 8, 4, 2}) {
      for (const BasicBlock& block : blocks) join_aligned(block, width);
      if (evidence_ != nullptr) join_copies(blocks, width);
    }
    joiner_.finish();
  }

 private:
  using Parts = std::vector<std::size_t>;
  /// What the parts of a vector have in common.
  using Family = std::tuple<std::string, unsigned, std::map<std::uint32_t, std::uint64_t>>;

  [[nodiscard]] bool may_be_shared(std::size_t index) const {
    return accessed_address(function_.body[index]) != nullptr &&
           joiner_.address(index).kind != Value::Kind::elsewhere;
  }

  [[nodiscard]] bool can_be_part(std::size_t index, unsigned width) const {
    if (!joiner_.is_plain(index) || !may_be_shared(index)) return false;
    const unsigned size = access_width(function_.body[index]);
    return size * 2 == width || size * 4 == width;
  }

  [[nodiscard]] Family family(std::size_t index) const {
    const Instruction& access = function_.body[index];
    return {access.opcode, access_width(access), joiner_.address(index).terms};
  }

  [[nodiscard]] Side side(std::size_t index) const {
    return side_of(function_.body[index], files_);
  }

  /// Accesses anywhere in a block, such as those of `s[i].x` and `s[i].y`.
  void join_aligned(const BasicBlock& block, unsigned width) {
    std::map<std::pair<Family, std::uint64_t>, std::map<std::uint64_t, std::size_t>> gathered;
    for (std::size_t i = block.begin; i < block.end; ++i) {
      if (!can_be_part(i, width)) continue;
      const unsigned size = access_width(function_.body[i]);
      Value start = joiner_.address(i);
      const std::uint64_t offset = start.constant % width;
      start.constant -= offset;
      if (offset % size != 0 || !addresses_.is_aligned(start, width)) continue;
      auto& by_offset = gathered[{family(i), start.constant}];
      by_offset[offset] = i;
      if (by_offset.size() * size < width) continue;

      Parts parts;
      bool is_wide = false;
      for (const auto& [at, part] : by_offset) {
        parts.push_back(part);
        is_wide |=
            evidence_ == nullptr || evidence_->of(function_.name, side(part)).contains(width);
      }
      if (is_wide) joiner_.try_join(parts);
      if (!joiner_.is_plain(i)) by_offset.clear();
    }
  }

  /// The run of accesses that starts at `next`, by address. Only additions come between those of
  /// one copy.
  Parts take_run(std::size_t& next, std::size_t end, unsigned width) const {
    const std::size_t first = next;
    Parts run;
    for (; next < end; ++next) {
      const std::string& opcode = function_.body[next].opcode;
      if (opcode == "add" || opcode.empty()) continue;
      if (!can_be_part(next, width) || family(next) != family(first) || side(next) != side(first)) {
        break;
      }
      run.push_back(next);
    }
    std::ranges::sort(run, {}, [&](std::size_t index) {
      return static_cast<std::int64_t>(joiner_.address(index).constant);
    });
    return run;
  }

  /// The vectors that a run consists of; none if it has a gap or something is left over.
  [[nodiscard]] std::vector<Parts> split_run(const Parts& run, unsigned width) const {
    const unsigned size = access_width(function_.body[run[0]]);
    std::vector<Parts> vectors;
    if (run.size() * size % width != 0) return vectors;
    for (std::size_t i = 0; i < run.size(); ++i) {
      if (joiner_.address(run[i]).constant != joiner_.address(run[0]).constant + i * size)
        return {};
      if (i * size % width == 0) vectors.emplace_back();
      vectors.back().push_back(run[i]);
    }
    return vectors;
  }

  /// Copies whose alignment only their type promises: through a cast, or a function's parameter.
  void join_copies(const std::vector<BasicBlock>& blocks, unsigned width) {
    std::map<Side, std::vector<Parts>> copies;
    for (const BasicBlock& block : blocks) {
      for (std::size_t i = block.begin; i < block.end;) {
        if (!can_be_part(i, width)) {
          ++i;
          continue;
        }
        for (Parts& parts : split_run(take_run(i, block.end, width), width)) {
          copies[side(parts[0])].push_back(std::move(parts));
        }
      }
    }
    std::map<Side, Widths> present;
    for (std::size_t i = 0; i < function_.body.size() && !copies.empty(); ++i) {
      if (may_be_shared(i)) ++present[side(i)][access_width(function_.body[i])];
    }
    for (const auto& [where, vectors] : copies) {
      Widths ours = present[where];
      for (const Parts& parts : vectors) {
        ours[width / parts.size()] -= parts.size();
        ++ours[width];
      }
      // Inlining and unrolling multiply all of a line's accesses alike.
      Widths theirs = evidence_->of(function_.name, where);
      if (theirs[width] >= ours[width] && count_narrower(theirs, width) * ours[width] <=
                                              count_narrower(ours, width) * theirs[width]) {
        for (const Parts& parts : vectors) joiner_.try_join(parts);
      }
    }
  }

  Function& function_;
  const FileTable& files_;
  const Evidence* evidence_;
  Addresses addresses_;
  Joiner joiner_;
};

/// The optimiser may raise an array's alignment in order to use vectors on it.
void adopt_alignments(Module& module, Module& optimised) {
  std::map<std::string, std::uint32_t> alignments;
  for (const Variable* variable : shared_variables(optimised)) {
    std::uint32_t& alignment = alignments[demangle(variable->name)];
    alignment = std::max(alignment, variable->alignment);
  }
  for (Variable* variable : shared_variables(module)) {
    variable->alignment = std::max(variable->alignment, alignments[demangle(variable->name)]);
  }
}

}  // namespace

void fuse_vectors(Module& module, Module optimised, Sources& sources) {
  adopt_alignments(module, optimised);
  const FileTable files = sources.add(module);
  const Evidence evidence(optimised, sources.add(optimised));
  const Symbols symbols = find_symbols(module);
  for (Function& function : module.functions) Fuser(function, symbols, files, &evidence).run();
}

void fuse_aligned(Module& module, const FileTable& files) {
  const Symbols symbols = find_symbols(module);
  for (Function& function : module.functions) Fuser(function, symbols, files, nullptr).run();
}

}  // namespace smemlab::ptx
