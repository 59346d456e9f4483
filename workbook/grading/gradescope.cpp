#include "grading/gradescope.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "support/text.h"

namespace smemlab::grading {

Submitters read_submitters(const std::filesystem::path& root, const Entry& metadata) {
  constexpr std::size_t most_bytes = std::size_t{64} << 20;
  const std::string path = root / metadata.name;
  const std::optional<std::string> bytes = metadata.read(most_bytes);
  if (!bytes) throw Error(path + " is larger than 64 MB, which is the limit");
  Submitters submitters;
  try {
    for (const auto& submission : YAML::Load(normalise_text(*bytes))) {
      // The keys are Ruby's symbols.
      for (const YAML::Node& person : submission.second[":submitters"]) {
        const auto field = [&](const char* key) {
          return person[key] && person[key].IsScalar() ? person[key].Scalar() : "";
        };
        Student student{.name = field(":name"), .id = field(":sid"), .email = field(":email")};
        if (student.id.empty()) student.id = student.email;
        if (student.name.empty()) student.name = student.id;
        if (!student.name.empty()) submitters.emplace(submission.first.Scalar(), student);
      }
    }
  } catch (const YAML::Exception& error) {
    throw Error(fmt::format("cannot read {}: {}", path, error.what()));
  }
  return submitters;
}

}  // namespace smemlab::grading
