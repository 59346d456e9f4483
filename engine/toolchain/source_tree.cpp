#include "toolchain/source_tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <random>

#include "source/includes.h"
#include "support/files.h"
#include "support/text.h"

namespace smemlab::toolchain {
namespace fs = std::filesystem;
namespace {

constexpr std::uintmax_t most_source_bytes = std::uintmax_t{16} << 20;

bool is_word_character(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::string safe_name(std::string name) {
  std::ranges::replace_if(
      name,
      [](char letter) { return !is_word_character(letter) && letter != '.' && letter != '-'; },
      '_');
  constexpr std::size_t longest = 100;  // nvcc makes longer names of it
  return name.substr(name.size() - std::min(name.size(), longest));
}

std::string read_source(const fs::path& path) {
  std::error_code unknown;
  if (fs::is_other(path, unknown)) throw Error(fmt::format("{} is not a file", path.string()));
  std::string text = normalise_text(read_file(path, most_source_bytes));
  if (text.find('\0') != std::string::npos)
    throw Error(fmt::format("{} is not text, or is UTF-16 without its mark: save it as UTF-8",
                            path.string()));
  return text;
}

void check_definition(const std::string& definition) {
  const std::string_view name =
      std::string_view(definition).substr(0, definition.find_first_of("=("));
  if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ||
      !std::ranges::all_of(name, is_word_character) || definition.find('\n') != std::string::npos) {
    throw Error(fmt::format("-D{} is not of the form NAME or NAME=VALUE", definition));
  }
}

}  // namespace

SourceTree::SourceTree(const model::Sources& sources, std::string_view label)
    : prefix_(std::string(alias_prefix).append(label)),
      defines_(sources.defines),
      architecture_(fmt::format("compute_{}", sources.architecture)) {
  std::ranges::for_each(defines_, check_definition);
  contents_ = defines_;
  contents_.push_back(architecture_);
  for (const auto* words : {&sources.flags, &sources.launches})
    contents_.push_back(smemlab::fingerprint(*words));
  for (const fs::path& path : sources.pre_includes)
    pre_includes_.push_back(add_file(path, sources));
  contents_.emplace_back("files");
  for (const fs::path& path : sources.files) files_.push_back(add_file(path, sources));
  for (const fs::path& path : sources.include_folders) {
    include_folders_.push_back(add_folder("include", path));
  }
  for (const auto* group : {&sources.pre_includes, &sources.files}) {
    for (const fs::path& path : *group) add_headers(map_.text(path), path.parent_path());
  }
}

SourceTree::File SourceTree::add_file(const fs::path& path, const model::Sources& sources) {
  const auto edit = sources.edits.find(path);
  std::string text = source::without_web_spaces(
      edit == sources.edits.end() ? read_source(path) : normalise_text(edit->second));
  if (const std::size_t magic = source::cell_magic_at(text); magic != std::string::npos)
    text.replace(magic, 2, "//");
  const std::string name =
      fmt::format("{}file-{}/{}", prefix_, searched_.size(), safe_name(path.filename()));
  map_.aliases[name] = path;
  map_.texts[path] = text;
  contents_.insert(contents_.end(), {name, text});
  return {name, add_folder("folder", path.parent_path())};
}

std::string SourceTree::add_folder(std::string_view role, const fs::path& path) {
  std::string name = fmt::format("{}{}-{}", prefix_, role, searched_.size());
  map_.aliases[name + "/"] = path.empty() ? path : path / "";
  searched_.push_back(path);
  return name;
}

// Conditions and search order are ignored: a header too many only costs a needless build.
void SourceTree::add_headers(const std::string& text, const fs::path& folder) {
  for (const source::Include& include : source::find_includes(source::Tokens(text))) {
    const std::string& name = include.name;
    if (name.empty()) {
      std::random_device random;
      contents_.push_back(fmt::format("{} {}", random(), random()));
      continue;
    }

    for (std::size_t place = 0; place <= searched_.size(); ++place) {
      const fs::path header = (place == searched_.size() ? folder : searched_[place]) / name;
      std::error_code ignored;
      if (!fs::is_regular_file(header, ignored)) continue;
      contents_.push_back(fmt::format("{} in {}", name, place));
      if (!seen_.insert(fs::canonical(header)).second) continue;
      const std::string& contents = headers_[header] = read_source(header);
      map_.texts.emplace(header.lexically_normal(), contents);
      contents_.push_back(contents);
      add_headers(contents, header.parent_path());
    }
  }
}

std::string SourceTree::fingerprint() const { return smemlab::fingerprint(contents_); }

void SourceTree::check_unchanged() const {
  for (const auto& [header, text] : headers_) {
    if (read_source(header) == text) continue;
    throw Error(fmt::format("{} changed while it was being compiled: try again", header.string()));
  }
}

}  // namespace smemlab::toolchain
