#include "model/request.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "support/text.h"

namespace smemlab::model {
namespace {

void add_to_key(const Sources& sources, std::vector<std::string>& parts) {
  parts.insert(parts.end(), sources.files.begin(), sources.files.end());
  parts.push_back(fingerprint(sources.options()));
  for (const auto& [file, text] : sources.edits) parts.insert(parts.end(), {file, text});
}

}  // namespace

void Request::edit(const std::filesystem::path& file, const std::string& text) {
  const std::filesystem::path path = lesson ? lesson->pack / file : file;
  if (device_code && std::ranges::count(device_code->files, path) > 0) {
    device_code->edits[path] = text;
    may_rebuild_host = true;
  } else if (std::ranges::count(sources.files, path) > 0) {
    sources.edits[path] = text;
  } else {
    return;
  }
  if (lesson) lesson->fingerprint = lesson->format_1_fingerprint = "";
}

// Leaves out what the engine ignores, so that changing it runs nothing again.
std::string Request::key() const {
  std::vector<std::string> parts{
      fingerprint(arguments), input_file, lesson ? lesson->stage + lesson->fingerprint : "",
      fmt::format("{} {} {} {}", static_cast<int>(mode), needs_outcome,
                  static_cast<int>(settings.engine), detail.detailed),
      settings.engine == Engine::gpu
          ? std::to_string(settings.device)
          : fmt::format("{} {} {}", name(settings.schedule), settings.seed, settings.most_ops)};
  parts.push_back(
      fmt::format("{} {} {} {}", detail.wanted_launch, detail.wanted_block, detail.wanted_element,
                  std::array{second_looks.schedules, second_looks.blocks, second_looks.buffers,
                             second_looks.line_code, second_looks.script, second_looks.code}));
  parts.push_back(fmt::format("{} {}", static_cast<int>(second_looks.profiles), settings.gpu));
  parts.push_back(fingerprint(expectations.options()));
  add_to_key(sources, parts);
  if (device_code) add_to_key(*device_code, parts);
  return fingerprint(parts);
}

}  // namespace smemlab::model
