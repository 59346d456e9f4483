#include "source/device_part.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "source/includes.h"
#include "source/lexer.h"

namespace smemlab::source {
namespace {

bool is_host_header(std::string_view name) {
  // Each name has a space on either side.
  constexpr std::string_view standard =
      " algorithm any array atomic bitset cctype cerrno chrono complex condition_variable ctime"
      " ctype.h deque dirent.h errno.h exception fcntl.h filesystem fstream functional future"
      " getopt.h iomanip ios iostream istream iterator limits list malloc.h map memory memory.h"
      " mutex numeric omp.h optional ostream pthread.h queue random ranges regex set span sstream"
      " stack stdexcept string string_view thread time.h tuple unistd.h unordered_map"
      " unordered_set utility variant vector windows.h ";
  constexpr std::array libraries{"sys/",   "bits/",         "thrust/",         "torch/",
                                 "ATen/",  "c10/",          "opencv",          "pybind11/",
                                 "cublas", "cuda_profiler", "cuda_runtime_api"};
  return standard.find(" " + std::string(name) + " ") != std::string_view::npos ||
         std::ranges::any_of(libraries, [&](const char* start) { return name.starts_with(start); });
}

/// Follows the depth of braces. Each branch of an `#if` starts at the depth that the first did, so
/// that two heads of one function count as one.
class BraceDepth {
 public:
  void pass(const Tokens& tokens, std::size_t at) {
    const Token& token = tokens.all()[at];
    if (!token.in_directive) value += token.text == "{" ? 1 : token.text == "}" ? -1 : 0;
    if (token.kind != Token::Kind::directive || tokens.directive_at(at).empty()) return;
    const std::string_view name = tokens.all()[at + 1].text;
    if (name.starts_with("if")) at_conditions_.push_back(value);
    if (name.starts_with("el") && !at_conditions_.empty()) value = at_conditions_.back();
    if (name == "endif" && !at_conditions_.empty()) at_conditions_.pop_back();
  }

  int value = 0;

 private:
  std::vector<int> at_conditions_;
};

/// Goes through the declarations of a file, its namespaces and its classes, one after the other.
class HostCodeEraser {
 public:
  explicit HostCodeEraser(std::string& text) : text_(text), tokens_(text), all_(tokens_.all()) {}

  void run() {
    read_directives();
    while (at_ < all_.size()) read_declaration();
  }

 private:
  /// A declaration as far as it has been read.
  struct Head {
    std::size_t first = 0;
    bool is_function = false;
    bool has_value = false;         ///< after `=`
    bool has_initializers = false;  ///< after a constructor's `:`
    bool opens_scope = false;       ///< its braces hold further declarations
  };

  void read_directives() {
    std::set<std::uint32_t> host_includes;
    for (const Include& include : find_includes(tokens_)) {
      if (!include.quoted && is_host_header(include.name)) host_includes.insert(include.line);
      has_own_headers_ |= include.quoted && !include.name.starts_with("cuda");
    }
    std::multimap<std::string_view, std::string_view> macros_by_word;
    for (std::size_t at = 0; at < all_.size(); ++at) {
      if (all_[at].kind != Token::Kind::directive) continue;
      const std::span<const Token> words = tokens_.directive_at(at);
      if (words.size() < 2) continue;
      if (words[0].text == "include" && host_includes.contains(all_[at].line)) {
        for (const Token& token : all_.subspan(at, words.size() + 1)) blank(text_, token);
      }
      if (words[0].text != "define") continue;
      macros_.insert(words[1].text);
      for (const Token& word : words.subspan(2)) macros_by_word.emplace(word.text, words[1].text);
    }
    for (std::vector due(device_words_.begin(), device_words_.end()); !due.empty();) {
      const auto [first, last] = macros_by_word.equal_range(due.back());
      due.pop_back();
      for (auto use = first; use != last; ++use) {
        if (device_words_.insert(use->second).second) due.push_back(use->second);
      }
    }
  }

  void read_declaration() {
    Head head{.first = at_};
    int brackets = 0;
    const Token* previous = nullptr;
    for (; at_ < all_.size(); ++at_) {
      const Token& token = all_[at_];
      if (token.in_directive) {
        depth_.pass(tokens_, at_);
        continue;
      }
      const bool outermost = brackets <= 0;
      if (token.text == "}" || (token.text == ";" && outermost)) break;
      if (token.text == "{") {
        const bool of_member = head.has_initializers && !previous->is_one_of({")", "}"});
        const bool is_body = outermost && head.is_function && !head.has_value && !of_member;
        if (!is_body && outermost && !head.has_value && !of_member && head.opens_scope) {
          depth_.pass(tokens_, at_++);
          return;
        }
        skip_braces();
        if (is_body) break;
      } else if (token.text == "<" && previous != nullptr && previous->text == "template") {
        skip_template_parameters();
      } else if (outermost && previous != nullptr && token.text == ":" &&
                 previous->is_one_of({"public", "private", "protected"})) {
        head = {.first = at_ + 1};
      } else if (outermost) {
        note(token, previous, head);
      }
      brackets += token.is_one_of({"(", "["}) ? 1 : token.is_one_of({")", "]"}) ? -1 : 0;
      previous = &all_[at_];
    }
    // The brace that closes a namespace or a class is no part of a declaration.
    const bool closes_scope = at_ < all_.size() && all_[at_].text == "}" && skipped_to_ != at_;
    if (closes_scope) depth_.pass(tokens_, at_);
    at_ = std::min(at_ + 1, all_.size());
    const auto declaration = all_.subspan(head.first, at_ - head.first);
    if (closes_scope) after_scope_ = at_;
    if (closes_scope || !is_for_host(head, declaration)) return;
    for (const Token& token : declaration) {
      if (!token.in_directive) blank(text_, token);
    }
  }

  /// Takes in a token of a declaration that is in no brackets.
  void note(const Token& token, const Token* previous, Head& head) const {
    if (head.has_value) return;
    if (token.is_one_of({"namespace", "struct", "class", "union"}) ||
        (token.kind == Token::Kind::literal && previous != nullptr && previous->text == "extern")) {
      head.opens_scope = true;
    }
    const bool names_operator =
        std::ranges::count(all_.first(at_).last(std::min<std::size_t>(at_ - head.first, 3)),
                           "operator", &Token::text) > 0;
    if (token.text == "=" && !names_operator) head.has_value = true;
    if (token.text == ":" && head.is_function) head.has_initializers = true;
    if (token.text != "(" || previous == nullptr) return;
    const bool is_attribute = previous->is_one_of({"alignas", "__align__", "__attribute__",
                                                   "__declspec", "decltype", "static_assert"}) ||
                              macros_.contains(previous->text);
    const bool declares_pointer = at_ + 1 < all_.size() && all_[at_ + 1].text == "*";
    if (!is_attribute && !declares_pointer) head.is_function = true;
  }

  /// From an opening brace to its partner, or to the last token.
  void skip_braces() {
    const int outside = depth_.value;
    for (;; ++at_) {
      depth_.pass(tokens_, at_);
      const bool closed = !all_[at_].in_directive && all_[at_].text == "}";
      if ((closed && depth_.value <= outside) || at_ + 1 == all_.size()) break;
    }
    skipped_to_ = at_;
  }

  void skip_template_parameters() {
    for (int open = 0; at_ + 1 < all_.size() && !all_[at_ + 1].is_one_of({";", "{"}); ++at_) {
      open += all_[at_].text == "<" ? 1 : all_[at_].text == ">" ? -1 : 0;
      if (open == 0) return;
    }
  }

  /// Whether a word may be a macro from one of the user's headers, and so may mean `__device__`.
  [[nodiscard]] bool may_be_foreign_macro(const Token& token) const {
    return has_own_headers_ && token.kind == Token::Kind::word && token.text.size() > 1 &&
           !macros_.contains(token.text) &&
           std::ranges::none_of(token.text, [](char byte) { return byte >= 'a' && byte <= 'z'; });
  }

  /// At file scope, a variable that can change is the host's unless it is marked otherwise.
  [[nodiscard]] bool is_changeable_global(const Head& head,
                                          std::span<const Token> declaration) const {
    const bool ends_a_class = head.first == after_scope_;  // as in `} Pair, *Pairs;`
    const auto first = std::ranges::find(declaration, false, &Token::in_directive);
    return depth_.value == 0 && !head.opens_scope && !ends_a_class &&
           declaration.end() - first > 2 && !macros_.contains(first->text) &&
           declaration.back().text == ";" &&
           std::ranges::none_of(declaration, [](const Token& token) {
             return token.is_one_of(
                 {"const", "constexpr", "typedef", "using", "enum", "template", "static_assert"});
           });
  }

  [[nodiscard]] bool is_for_host(const Head& head, std::span<const Token> declaration) const {
    bool in_head = true;
    bool needs_library = false;
    bool is_launcher = false;
    bool uses_threads = false;
    bool may_be_constant = false;
    for (std::size_t at = 0; at < declaration.size(); ++at) {
      const Token& token = declaration[at];
      if (token.in_directive) continue;
      if (token.text == "{") in_head = false;
      if (in_head && (device_words_.contains(token.text) || may_be_foreign_macro(token))) {
        return false;
      }
      may_be_constant |= in_head && token.is_one_of({"constexpr", "consteval", "typedef", "using"});
      is_launcher |= token.is_one_of({"main", "dim3", "cudaMalloc"});
      uses_threads |= token.is_one_of({"threadIdx", "__syncthreads", "__shared__"});
      needs_library |= token.is_one_of({"std", "thrust", "torch"}) && at + 2 < declaration.size() &&
                       declaration[at + 1].text == "::" &&
                       !declaration[at + 2].text.ends_with("_t");
    }
    // A kernel whose `__global__` was forgotten stays, so that the compiler can say so.
    if (uses_threads && !is_launcher) return false;
    return needs_library || is_changeable_global(head, declaration) ||
           (head.is_function && !head.has_value && !may_be_constant);
  }

  std::string& text_;
  const Tokens tokens_;
  std::span<const Token> all_;
  /// What marks a declaration as the device's, with the file's macros for it.
  std::set<std::string_view> device_words_{"__global__", "__device__", "__constant__", "__shared__",
                                           "__managed__"};
  std::set<std::string_view> macros_;
  bool has_own_headers_ = false;
  BraceDepth depth_;
  std::size_t at_ = 0;
  std::optional<std::size_t> skipped_to_;
  std::optional<std::size_t> after_scope_;  ///< the token after the last class or namespace
};

/// The text of every token outside the bodies of device functions, and of every directive.
std::vector<std::string> host_tokens(std::string_view source) {
  const Tokens tokens(source);
  std::vector<std::string> kept;
  bool for_device = false;
  bool for_host = false;
  int depth = 0;  // in a device function's body
  const Token* previous = nullptr;
  for (const Token& token : tokens.all()) {
    if (token.in_directive) {  // Spacing counts here: `#define F (x)` is not `#define F(x)`.
      const bool spaced = token.kind != Token::Kind::directive && token.begin != (&token - 1)->end;
      kept.push_back((spaced ? "# " : "#") + std::string(token.text));
      continue;
    }
    if (depth > 0) {
      depth += token.text == "{" ? 1 : token.text == "}" ? -1 : 0;
      continue;
    }
    // The lexer gives `++` and `+ +` as the same two symbols.
    const bool joined = previous != nullptr && previous->end == token.begin &&
                        previous->kind == Token::Kind::symbol && token.kind == Token::Kind::symbol;
    kept.push_back((joined ? "+" : " ") + std::string(token.text));
    for_device |= token.is_one_of({"__global__", "__device__"});
    for_host |= token.is_one_of({"__host__", "constexpr", "auto", "="});
    if (token.text == "{" && for_device && !for_host && previous->is_one_of({")", "const"}))
      depth = 1;
    if (token.is_one_of({"{", "}", ";"})) for_device = for_host = false;
    previous = &token;
  }
  kept.push_back(std::to_string(depth));
  return kept;
}

}  // namespace

bool differ_only_on_device(std::string_view one, std::string_view other) {
  return host_tokens(one) == host_tokens(other);
}

std::string device_part(std::string_view source) {
  std::string text(source);
  if (const std::size_t start = cell_magic_at(source); start != std::string::npos) {
    std::fill_n(&text[start], std::min(text.find('\n', start), text.size()) - start, ' ');
  }
  HostCodeEraser(text).run();
  return text;
}

}  // namespace smemlab::source
