#include "player/compiler.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "support/text.h"
#include "toolchain/source_map.h"

namespace smemlab::player {

model::CompiledCode Compiler::compile(const clang::DeviceCode& code) {
  constexpr std::size_t most_kept = 16;
  const std::string key = fmt::format("{} {} {} {} {}", code.file, code.texts, code.defines,
                                      code.instances, code.architecture);
  const auto kept = std::ranges::find(latest_, key, [](const auto& each) { return each.first; });
  if (kept != latest_.end()) return kept->second;

  // The runtime knows the user's files from any others by an alias.
  const std::string alias = fmt::format("{}folder-0/", toolchain::alias_prefix);
  clang::DeviceCode aliased = code;
  aliased.file.insert(0, alias);
  aliased.texts.clear();
  for (const auto& [path, text] : code.texts) aliased.texts[alias + path] = text;
  model::CompiledCode compiled{.aliases = {{alias, ""}}, .texts = code.texts};
  try {
    compiled.units = {{clang::compile(aliased, front_end_)}};
  } catch (const model::CompileError& error) {
    std::vector<model::Diagnostic> errors = error.errors();
    for (model::Diagnostic& each : errors) each.file = replace_all(each.file.string(), alias, "");
    throw model::CompileError(replace_all(error.what(), alias, ""), std::move(errors));
  } catch (const clang::Unsupported& lack) {
    throw NotDone(fmt::format(
        "{}. Your code may well be right: download it, and run it with the smemlab program or in a "
        "notebook, which use NVIDIA's compiler.",
        lack.what()));
  }
  if (latest_.size() == most_kept) latest_.pop_back();
  return latest_.emplace_front(key, std::move(compiled)).second;
}

}  // namespace smemlab::player
