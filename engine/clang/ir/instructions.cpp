#include "clang/ir/instructions.h"

#include <algorithm>

#include "ptx/instructions.h"

namespace smemlab::clang::ir {
namespace {

using ptx::is_one_of;

class InstructionReader {
 public:
  InstructionReader(Reader& reader, ValueReader& values) : reader_(reader), values_(values) {}

  Instruction read() {
    if (reader_.at(Token::Kind::local)) {
      read_.result = reader_.take().text;
      reader_.expect("=");
    }
    if (reader_.at("tail") || reader_.at("musttail") || reader_.at("notail")) reader_.take();
    read_.opcode = reader_.take(Token::Kind::word);
    read_.type = values_.simple_type("void");
    if (reader_.accept("atomic")) read_.opcode += " atomic";
    read_operands(read_.opcode);
    read_attachments();
    return std::move(read_);
  }

 private:
  const Value& add_typed() { return read_.operands.emplace_back(values_.typed_value()); }

  void add_label() {
    reader_.expect("label");
    read_.labels.push_back(reader_.take(Token::Kind::local));
  }

  /// Takes a comma that an operand follows, and no attachment.
  bool accept_more() {
    return reader_.peek(1).kind != Token::Kind::metadata && !reader_.at("align", 1) &&
           !reader_.at("addrspace", 1) && reader_.accept(",");
  }

  void read_operands(const std::string& opcode) {
    if (is_one_of(opcode, {"add", "sub", "mul", "sdiv", "udiv", "srem", "urem", "shl", "lshr",
                           "ashr", "and", "or", "xor", "fadd", "fsub", "fmul", "fdiv"})) {
      values_.skip_to_type();
      read_.type = read_pair();
    } else if (opcode == "icmp" || opcode == "fcmp") {
      reader_.accept("samesign");
      read_.predicate = reader_.take(Token::Kind::word);
      read_pair();
      read_.type = values_.simple_type("i1");
    } else if (is_one_of(opcode,
                         {"trunc", "zext", "sext", "fptrunc", "fpext", "fptosi", "fptoui", "sitofp",
                          "uitofp", "ptrtoint", "inttoptr", "bitcast", "addrspacecast"})) {
      values_.skip_to_type();
      add_typed();
      reader_.expect("to");
      read_.type = values_.type();
    } else if (is_one_of(opcode, {"alloca", "load", "getelementptr"})) {
      read_.is_volatile = values_.skip_to_type("volatile");
      read_.element = values_.type();
      read_.type = opcode == "load" ? read_.element : values_.simple_type("ptr");
      while (accept_more()) add_typed();
    } else if (is_one_of(opcode, {"store", "select", "fneg"})) {
      read_.is_volatile = values_.skip_to_type("volatile");
      add_typed();
      while (accept_more()) add_typed();
      if (opcode != "store") read_.type = read_.operands.back().type;
    } else if (opcode == "extractvalue" || opcode == "insertvalue") {
      read_member_access();
    } else if (opcode == "call") {
      read_call();
    } else if (opcode == "#dbg_declare") {
      read_declaration();
    } else {
      read_control(opcode);
    }
  }

  const Type* read_pair() {
    const Type* type = add_typed().type;
    reader_.expect(",");
    read_.operands.push_back(values_.value(type));
    return type;
  }

  void read_member_access() {
    const Type* whole = add_typed().type;
    if (read_.opcode == "insertvalue" && accept_more()) add_typed();
    const Type* member = whole;
    while (accept_more()) {
      const std::uint64_t index = read_.path.emplace_back(reader_.take_number());
      const bool is_array = member->kind == Type::Kind::array;
      if (index >= (is_array ? member->count : member->parts.size())) reader_.fail("a member");
      member = member->parts[is_array ? 0 : index];
    }
    read_.type = read_.opcode == "insertvalue" ? whole : member;
  }

  void read_call() {
    values_.skip_to_type();
    read_.type = values_.type();
    if (reader_.at("(")) reader_.skip();  // the parameters of a variadic function
    if (reader_.accept("asm")) {
      while (reader_.at(Token::Kind::word)) reader_.take();
      read_.assembly = reader_.take(Token::Kind::string);
      reader_.expect(",");
      read_.constraints = reader_.take(Token::Kind::string);
    } else {
      read_.operands.push_back(values_.value(values_.simple_type("ptr")));
    }
    for (reader_.expect("("); !reader_.accept(")"); reader_.accept(",")) add_typed();
  }

  void read_declaration() {
    reader_.expect("(");
    add_typed();
    reader_.expect(",");
    read_.variable = reader_.take(Token::Kind::metadata);
    while (!reader_.accept(")")) reader_.skip();
  }

  void read_control(const std::string& opcode) {
    if (opcode == "ret" && !reader_.accept("void")) {
      add_typed();
    } else if (opcode == "br") {
      if (!reader_.at("label")) add_typed();
      reader_.accept(",");
      add_label();
      if (accept_more()) add_label();
    } else if (opcode == "switch") {
      add_typed();
      reader_.expect(",");
      add_label();
      for (reader_.expect("["); !reader_.accept("]"); add_label()) {
        add_typed();
        reader_.expect(",");
      }
    } else if (opcode == "phi") {
      values_.skip_to_type();
      read_.type = values_.type();
      do {
        reader_.expect("[");
        read_.operands.push_back(values_.value(read_.type));
        reader_.expect(",");
        read_.labels.push_back(reader_.take(Token::Kind::local));
        reader_.expect("]");
      } while (accept_more());
    }
  }

  void read_attachments() {
    while (!reader_.at(Token::Kind::line_end)) {
      if (reader_.accept("align")) {
        read_.alignment = std::max<std::uint64_t>(reader_.take_number(), 1);
      } else if (reader_.at(Token::Kind::metadata) && reader_.peek().text == "dbg") {
        reader_.take();
        read_.location = reader_.take(Token::Kind::metadata);
      } else {
        reader_.skip();
      }
    }
    reader_.take();
  }

  Reader& reader_;
  ValueReader& values_;
  Instruction read_;
};

}  // namespace

Instruction read_instruction(Reader& reader, ValueReader& values) {
  return InstructionReader(reader, values).read();
}

}  // namespace smemlab::clang::ir
