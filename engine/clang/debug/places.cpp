#include "clang/debug/places.h"

#include <algorithm>
#include <filesystem>

namespace smemlab::clang {

std::string users_path(const DeviceCode& code, std::string_view seen) {
  const std::filesystem::path plain = std::filesystem::path(seen).lexically_normal();
  for (const auto& [path, text] : code.texts) {
    if (std::filesystem::path(path).lexically_normal() == plain) return path;
  }
  return "";
}

Places::Places(const ir::Module& module, const DeviceCode& code)
    : module_(module), files_{code.file} {
  std::map<std::string, std::vector<std::string>> keys;
  for (const auto& [key, node] : module.nodes) {
    if (node.kind == "DIFile") keys[users_path(code, node.text("filename"))].push_back(key);
  }
  keys.erase("");
  for (const auto& [path, its_keys] : keys) {
    if (path != code.file) files_.push_back(path);
    for (const std::string& key : its_keys)
      numbers_[key] = path == code.file ? 1 : static_cast<std::uint32_t>(files_.size());
  }
}

ptx::Position Places::of(const std::string& key) const {
  const ir::Node& node = module_.node(key);
  const ir::Node& owner = node.kind == "DILocation" ? module_.node(node.text("scope")) : node;
  const auto file = numbers_.find(owner.text("file"));
  if (file == numbers_.end() || node.number("line") == 0) return {};
  return {file->second, static_cast<std::uint32_t>(node.number("line")),
          static_cast<std::uint32_t>(node.number("column"))};
}

}  // namespace smemlab::clang
