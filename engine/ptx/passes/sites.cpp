#include <algorithm>

#include "ptx/instructions.h"
#include "ptx/passes/addresses.h"
#include "ptx/passes/locals.h"
#include "ptx/passes/passes.h"
#include "support/error.h"
#include "support/text.h"

namespace smemlab::ptx {
namespace {

using model::Id;
using model::no_id;

/// The innermost region around each instruction. Where two overlap, the shorter is believed.
std::vector<Id> innermost_regions(const Function& function, const std::vector<Region>& regions) {
  std::vector<Id> innermost(function.body.size(), regions.empty() ? no_id : 0);
  std::vector<std::size_t> lengths(function.body.size(), SIZE_MAX);
  for (Id region = 1; region < regions.size(); ++region) {
    const auto begin = function.labels.find(regions[region].begin);
    const auto end = function.labels.find(regions[region].end);
    if (begin == function.labels.end() || end == function.labels.end()) continue;
    for (std::size_t i = begin->second; i < end->second; ++i) {
      if (end->second - begin->second > lengths[i]) continue;
      lengths[i] = end->second - begin->second;
      innermost[i] = region;
    }
  }
  return innermost;
}

class SiteAssigner {
 public:
  SiteAssigner(Function& function, const Declaration& declaration, const FileTable& files,
               model::Program& program)
      : function_(function),
        regions_(declaration.regions),
        files_(files),
        program_(program),
        innermost_(innermost_regions(function, regions_)),
        locals_(function, program),
        latest_(declaration.declared) {}

  void run(const Symbols& symbols) {
    list_homes();
    const Addresses addresses(function_, symbols);
    model::Location listed_line;
    for (std::size_t i = 0; i < function_.body.size(); ++i) {
      Instruction& instruction = function_.body[i];
      const model::Site site = site_at(i);
      instruction.site = needs_own_site(i) ? add_site(site) : common_site(site);
      // What `lower` has said of an instruction stands.
      const std::uint8_t said =
          std::exchange(instruction.semantics, semantics_of(instruction)).number;
      if (said != 0) instruction.semantics.number = said;
      if (!site.location.known()) continue;
      const bool is_call = instruction.opcode == "call";
      if (is_call) instruction.call = add_call(site);
      const bool may_be_shared = accessed_address(instruction) != nullptr &&
                                 addresses.at(i).kind != Value::Kind::elsewhere;
      // A replay shows the variables at the start of each line.
      const bool starts_line =
          instruction.opcode != "bra" && std::exchange(listed_line, site.location) != site.location;
      if (is_call || may_be_shared || is_barrier(instruction) || starts_line)
        list_variables(i, site.location);
    }
  }

 private:
  void list_homes() {
    function_.is_users = !regions_.empty() && regions_[0].scope != no_id;
    for (const Region& region : regions_) {
      for (const Local& local : region.locals) {
        for (const Binding& binding : local.bindings) {
          const Variable* storage = find_variable(function_, binding.storage);
          const Home home{local.variable, binding.storage, binding.offset};
          if (!local.is_parameter && storage != nullptr &&
              storage->space == (binding.offset ? Space::local : Space::reg) &&
              (function_.homes.empty() || function_.homes.back() != home))
            function_.homes.push_back(home);
        }
      }
    }
  }

  model::Site site_at(std::size_t index) {
    const Instruction& instruction = function_.body[index];
    model::Site site{files_.locate(instruction.position)};
    for (const Position caller : instruction.inlined_at) {
      if (!site.location.known()) site.location = files_.locate(caller);
    }
    for (Id at = innermost_[index]; at != no_id && site.scope == no_id; at = regions_[at].parent) {
      site.scope = regions_[at].scope;
      if (site.scope == no_id && !site.location.known()) site.location = regions_[at].call;
    }
    if (!site.location.known()) site.location = latest_;
    // In a toolkit function, the user's code that it inlined says nothing of what follows.
    if (regions_.empty() || regions_[0].scope != no_id) latest_ = site.location;
    return site;
  }

  [[nodiscard]] bool needs_own_site(std::size_t index) const {
    const Instruction& instruction = function_.body[index];
    const std::string& opcode = instruction.opcode;
    if (accessed_address(instruction) != nullptr) return !instruction.has("param");
    return is_barrier(instruction) || is_fence(instruction) || is_exchange(instruction) ||
           instruction.mark || opcode == "trap" || opcode == "call" || opcode == "exit" ||
           opcode == "ret" ||
           std::ranges::any_of(branch_targets(function_, instruction),
                               [&](std::size_t target) { return target <= index; });
  }

  Id add_site(const model::Site& site) {
    program_.sites.push_back(site);
    return program_.sites.size() - 1;
  }

  Id common_site(const model::Site& site) {
    if (common_ == no_id || program_.sites[common_].location != site.location ||
        program_.sites[common_].scope != site.scope) {
      common_ = add_site(site);
    }
    return common_;
  }

  Id add_call(const model::Site& site) {
    if (program_.calls.size() == model::max_calls) {
      throw Error("the program's device code has more than " + counted(model::max_calls, "call") +
                  ", which is the limit");
    }
    program_.calls.push_back(site);
    return program_.calls.size() - 1;
  }

  /// The variables of the functions that this code is inlined into are listed too, as they would
  /// have been at a call.
  void list_variables(std::size_t index, model::Location line) {
    for (Id at = innermost_[index]; at != no_id; at = regions_[at].parent) {
      for (const Local& local : regions_[at].locals) {
        locals_.add_pieces(local, index, line, function_.body[index].variables);
      }
      if (regions_[at].inlined) line = regions_[at].call;
    }
  }

  Function& function_;
  const std::vector<Region>& regions_;
  const FileTable& files_;
  model::Program& program_;
  std::vector<Id> innermost_;
  LocalFinder locals_;
  model::Location latest_;  ///< stands in where the compiler gives no line
  Id common_ = no_id;
};

}  // namespace

void assign_sites(Module& module, const Declarations& declarations, const FileTable& files,
                  model::Program& program) {
  const Symbols symbols = find_symbols(module);
  const Declaration undeclared;
  for (Function& function : module.functions) {
    const auto found = declarations.find(function.name);
    SiteAssigner(function, found == declarations.end() ? undeclared : found->second, files, program)
        .run(symbols);
  }
}

}  // namespace smemlab::ptx
