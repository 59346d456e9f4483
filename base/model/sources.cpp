#include "model/sources.h"

namespace smemlab::model {

std::vector<std::string> Sources::options() const {
  std::vector<std::string> words = flags;
  for (const std::string& define : defines) words.push_back("-D" + define);
  for (const auto& folder : include_folders) words.push_back("-I" + folder.string());
  for (const auto& header : pre_includes) words.push_back("-include=" + header.string());
  if (architecture != default_architecture)
    words.push_back("-arch=sm_" + std::to_string(architecture));
  for (const std::string& launch : launches) words.insert(words.end(), {"--launch", launch});
  return words;
}

}  // namespace smemlab::model
