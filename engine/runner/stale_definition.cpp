#include "runner/stale_definition.h"

#include <fmt/format.h>

#include <algorithm>

#include "source/definitions.h"
#include "source/lexer.h"

namespace smemlab::runner {

std::optional<std::string> stale_definition(const model::Request& request,
                                            const toolchain::SourceMap& host) {
  const model::Sources& device = *request.device_code;
  for (const auto& [file, text] : device.edits) {
    const std::filesystem::path& built =
        file == device.files.front() && !request.sources.pre_includes.empty()
            ? request.sources.pre_includes.back()
            : file;
    const std::set<std::string> changed = source::changed_definitions(host.text(built), text);
    for (const auto& [other, its_text] : host.texts) {
      if (changed.empty() || other == built) continue;
      const source::Tokens tokens(its_text);
      const auto use = std::ranges::find_if(tokens.all(), [&](const source::Token& token) {
        return changed.contains(std::string(token.text));
      });
      if (use != tokens.all().end())
        return fmt::format(
            "the host program depends on `{}`, so its definition must stay as it was", use->text);
    }
  }
  return std::nullopt;
}

}  // namespace smemlab::runner
