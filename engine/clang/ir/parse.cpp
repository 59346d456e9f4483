#include <algorithm>

#include "clang/ir/instructions.h"
#include "clang/ir/module.h"

namespace smemlab::clang::ir {
namespace {

class ModuleReader {
 public:
  explicit ModuleReader(std::string_view text) : reader_(text), values_(reader_, *module_.types) {}

  Module read() {
    for (; !reader_.at_end(); reader_.skip_line()) {
      if (reader_.at(Token::Kind::global)) {
        read_global();
      } else if (reader_.at(Token::Kind::metadata)) {
        read_node();
      } else if (reader_.accept("attributes")) {
        read_attributes();
      } else if (reader_.accept("declare")) {
        read_head(module_.functions.emplace_back());
      } else if (reader_.accept("define")) {
        read_head(module_.functions.emplace_back());
        read_body(module_.functions.back());
      }
    }
    return std::move(module_);
  }

 private:
  [[nodiscard]] bool at_line_end() const { return reader_.at(Token::Kind::line_end); }

  bool accept_debug_info(std::string& key) {
    if (!reader_.at(Token::Kind::metadata) || reader_.peek().text != "dbg") return false;
    reader_.take();
    key = reader_.take(Token::Kind::metadata);
    return true;
  }

  void read_global() {
    Global global{reader_.take().text};
    reader_.expect("=");
    bool is_defined = true;
    while (!reader_.accept("global") && !reader_.accept("constant")) {
      const std::string& word = reader_.take(Token::Kind::word);
      is_defined &= word != "external" && word != "extern_weak";
      global.is_private |= word == "private";
      if (word == "alias") {
        while (!reader_.at(Token::Kind::global)) reader_.skip();
        module_.aliases[global.name] = reader_.take().text;
        return;
      }
      if (word == "addrspace") {
        reader_.expect("(");
        global.space = static_cast<unsigned>(reader_.take_number());
        reader_.expect(")");
      }
    }
    global.type = values_.type();
    global.alignment = global.type->alignment;
    if (is_defined) global.initial = values_.value(global.type);
    while (!at_line_end()) {
      if (reader_.accept("align")) {
        global.alignment = reader_.take_number();
      } else if (reader_.accept("section")) {
        global.section = reader_.take(Token::Kind::string);
      } else if (!accept_debug_info(global.expression)) {
        reader_.skip();
      }
    }
    module_.globals.push_back(std::move(global));
  }

  void read_head(Function& function) {
    function.is_kernel = values_.skip_to_type("ptx_kernel");
    function.result = values_.type();
    function.name = reader_.take(Token::Kind::global);
    for (reader_.expect("("); !reader_.accept(")"); reader_.accept(",")) {
      if (reader_.accept("...")) {
        function.is_variadic = true;
        continue;
      }
      Value& parameter = function.parameters.emplace_back(values_.parameter());
      if (reader_.at(Token::Kind::local)) parameter.name = reader_.take().text;
    }
    while (!at_line_end()) {
      if (reader_.peek().text.starts_with('#')) function.attributes = reader_.peek().text;
      if (!accept_debug_info(function.subprogram)) reader_.take();
    }
  }

  void read_body(Function& function) {
    while (!reader_.at("}")) {
      if (at_line_end()) {
        reader_.take();
      } else if (reader_.at(":", 1)) {
        function.blocks.push_back({reader_.take().text});
        reader_.skip_line();
      } else {
        if (function.blocks.empty()) function.blocks.emplace_back();
        function.blocks.back().instructions.push_back(read_instruction(reader_, values_));
      }
    }
  }

  void read_attributes() {
    auto& attributes = module_.attributes[reader_.take(Token::Kind::word)];
    while (!at_line_end()) {
      const Token& name = reader_.take();
      if (name.kind == Token::Kind::string && reader_.accept("="))
        attributes[name.text] = reader_.take(Token::Kind::string);
    }
  }

  /// Up to the next comma, without what is in brackets.
  std::string read_field() {
    std::string text;
    while (!reader_.at(",") && !reader_.at(")") && !reader_.at("}")) {
      if (!reader_.at(Token::Kind::symbol)) text += reader_.peek().text;
      reader_.skip();
    }
    return text;
  }

  void read_node() {
    Node& node = module_.nodes[reader_.take().text];
    reader_.expect("=");
    reader_.accept("distinct");
    node.kind = reader_.take(Token::Kind::metadata);
    reader_.expect(node.kind.empty() ? "{" : "(");
    while (!reader_.accept(")") && !reader_.accept("}")) {
      if (reader_.at(":", 1)) {
        const std::string& name = reader_.take().text;
        node.fields[name] = read_field();
      } else {
        node.items.push_back(read_field());
      }
      reader_.accept(",");
    }
  }

  Module module_;
  Reader reader_;
  ValueReader values_;
};

}  // namespace

Module parse(std::string_view text) { return ModuleReader(text).read(); }

}  // namespace smemlab::clang::ir
