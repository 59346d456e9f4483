#include "model/script.h"

#include <algorithm>

#include "support/text.h"

namespace smemlab::model {
namespace {

std::vector<std::string> parts_of(const Sources& sources, const LessonStage& lesson) {
  std::vector<std::string> parts = sources.defines;
  parts.push_back(sources.files.at(0).lexically_relative(lesson.pack));
  return parts;
}

}  // namespace

std::string Script::obstacle() const {
  const auto found = std::ranges::find(calls, ScriptCall::Kind::obstacle, &ScriptCall::kind);
  return found == calls.end() ? "" : found->name;
}

std::string Script::outputs() const {
  std::vector<std::string> fetched;
  for (const ScriptCall& call : calls) {
    if (call.kind == ScriptCall::Kind::fetch) fetched.push_back(call.bytes);
  }
  return fingerprint(fetched);
}

std::string host_key(const Request& request) {
  return fingerprint(std::array{fingerprint(parts_of(request.sources, request.lesson.value())),
                                fingerprint(request.arguments)});
}

std::string code_key(const Request& request) {
  return fingerprint(parts_of(request.device_code.value(), request.lesson.value()));
}

std::string ending_key(const Request& request, const std::string& outputs) {
  return fingerprint(std::array{host_key(request), code_key(request), outputs});
}

}  // namespace smemlab::model
