#include <utility>

#include "ptx/syntax/grammar.h"

namespace smemlab::ptx {
namespace {

void parse_datum(Lexer& lexer, Section& section, unsigned size) {
  if (!lexer.at(Token::Kind::word) && !lexer.at(Token::Kind::directive)) {
    append_bytes(section.bytes, static_cast<std::uint64_t>(parse_integer(lexer)), size);
    return;
  }
  Section::Reference reference{section.bytes.size(), static_cast<std::uint8_t>(size)};
  reference.label = lexer.take(lexer.peek().kind);
  if (lexer.accept("-")) {
    reference.base = lexer.take(Token::Kind::word);
  } else {
    reference.addend = parse_addend(lexer);
  }
  section.references.push_back(std::move(reference));
  append_bytes(section.bytes, 0, size);
}

// PTX ISA, "Debugging Directives".
void parse_section(Lexer& lexer, Section& section) {
  lexer.expect("{");
  while (!lexer.accept("}")) {
    if (lexer.at(Token::Kind::word)) {
      section.labels.emplace(lexer.take(Token::Kind::word), section.bytes.size());
      lexer.expect(":");
      continue;
    }
    const unsigned size = type_size(lexer.take(Token::Kind::directive).substr(1));
    if (size == 0 || size > 8) lexer.fail("a section holds only .b8, .b16, .b32 and .b64");
    do {
      parse_datum(lexer, section, size);
    } while (lexer.accept(","));
  }
}

Function parse_function(Lexer& lexer, std::string linkage) {
  Function function{.linkage = std::move(linkage), .is_kernel = lexer.accept(".entry")};
  if (!function.is_kernel) {
    lexer.expect(".func");
    function.results = parse_parameters(lexer);
  }
  function.name = lexer.take(Token::Kind::word);
  function.parameters = parse_parameters(lexer);
  while (lexer.at(Token::Kind::directive)) {
    if (lexer.accept(".pragma")) {
      skip_pragma(lexer);
      continue;
    }
    auto& values = function.directives[std::string(lexer.take(Token::Kind::directive).substr(1))];
    while (lexer.at(Token::Kind::number)) {
      values.push_back(static_cast<std::uint32_t>(parse_count(lexer)));
      lexer.accept(",");
    }
  }
  function.defined = !lexer.accept(";");
  if (function.defined) parse_body(lexer, function);
  return function;
}

class ModuleParser {
 public:
  explicit ModuleParser(std::string_view text) : lexer_(text) {}

  Module run() {
    parse_header();
    while (!lexer_.at(Token::Kind::end)) {
      if (lexer_.accept(".file")) {
        const auto index = static_cast<std::uint32_t>(parse_count(lexer_));
        module_.files[index] = lexer_.take_string();
        while (lexer_.accept(",")) parse_integer(lexer_);
      } else if (lexer_.accept(".section")) {
        parse_section(lexer_, module_.sections[std::string(lexer_.take(Token::Kind::directive))]);
      } else if (lexer_.accept(".pragma")) {
        skip_pragma(lexer_);
      } else {
        parse_symbol();
      }
    }
    return std::move(module_);
  }

 private:
  void parse_header() {
    lexer_.expect(".version");
    module_.version = lexer_.take(Token::Kind::number);
    lexer_.expect(".target");
    module_.target = lexer_.take(Token::Kind::word);
    while (lexer_.accept(",")) lexer_.take(Token::Kind::word);
    if (lexer_.accept(".address_size")) lexer_.expect("64");
  }

  void parse_symbol() {
    std::string linkage;
    for (const std::string_view name : {".visible", ".extern", ".weak", ".common"}) {
      if (lexer_.accept(name)) linkage = name.substr(1);
    }
    if (lexer_.at(".entry") || lexer_.at(".func")) {
      add(parse_function(lexer_, linkage));
      return;
    }
    for (Variable& variable : parse_variables(lexer_)) {
      variable.linkage = linkage;
      module_.variables.push_back(std::move(variable));
    }
  }

  void add(Function function) {
    const auto [entry, is_new] = function_index_.emplace(function.name, module_.functions.size());
    if (is_new) module_.functions.emplace_back();
    Function& known = module_.functions[entry->second];
    if (known.defined && function.defined) lexer_.fail(function.name + " is defined twice");
    if (!known.defined) known = std::move(function);
  }

  Lexer lexer_;
  Module module_;
  std::map<std::string, std::size_t> function_index_;
};

}  // namespace

Module parse(std::string_view text) {
  const std::size_t end = std::min(text.rfind(entries_marker), text.size());
  Module module = ModuleParser(text.substr(0, end)).run();
  if (end != text.size()) module.entries = text.substr(end + entries_marker.size());
  return module;
}

}  // namespace smemlab::ptx
