#include "clang/ir/values.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <set>

#include "support/text.h"

namespace smemlab::clang::ir {
namespace {

/// Counts how deep types and constants are nested, which the stack must bear.
class Nesting {
 public:
  Nesting(unsigned& depth, const Reader& reader) : depth_(depth) {
    constexpr unsigned deepest = 100;
    if (++depth_ > deepest) reader.fail("something less deeply nested");
  }
  Nesting(const Nesting&) = delete;
  ~Nesting() { --depth_; }

 private:
  unsigned& depth_;
};

std::optional<unsigned> integer_bits(std::string_view word) {
  return word.starts_with('i') ? parse_integer<unsigned>(word.substr(1)) : std::nullopt;
}

std::uint64_t rounded_up(std::uint64_t size, std::uint64_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

/// IR writes a `float` as the `double` of the same value. A conversion would make a NaN quiet.
std::uint32_t float_bits(std::uint64_t wide) {
  constexpr std::uint64_t exponent = 0x7FF0'0000'0000'0000;
  if ((wide & exponent) != exponent)
    return std::bit_cast<std::uint32_t>(static_cast<float>(std::bit_cast<double>(wide)));
  return static_cast<std::uint32_t>((wide >> 63 << 31) | 0x7F80'0000 | ((wide >> 29) & 0x7F'FFFF));
}

}  // namespace

ValueReader::ValueReader(Reader& reader, std::deque<Type>& types) : reader_(reader), types_(types) {
  for (; !reader_.at_end() && !reader_.at("define"); reader_.skip_line()) {
    if (reader_.at(Token::Kind::local) && reader_.at("type", 2))
      definitions_[reader_.peek().text] = reader_.position() + 3;
  }
  reader_.seek(0);
}

bool ValueReader::at_type() const {
  static const std::set<std::string_view> starts{
      "void",     "ptr",   "float",    "double", "half", "bfloat", "fp128",
      "x86_fp80", "label", "metadata", "[",      "{",    "<"};
  const std::string& text = reader_.peek().text;
  return reader_.at(Token::Kind::local) ||
         (reader_.at(text) && (starts.contains(text) || integer_bits(text)));
}

bool ValueReader::at_value() const {
  static const std::set<std::string_view> starts{
      "true",  "false",         "null",          "undef",   "poison",   "zeroinitializer",
      "c",     "getelementptr", "addrspacecast", "bitcast", "ptrtoint", "inttoptr",
      "trunc", "add",           "sub",           "xor",     "splat",    "blockaddress"};
  const std::string& text = reader_.peek().text;
  return !reader_.at(Token::Kind::word) || starts.contains(text) || text[0] == '-' ||
         (text[0] >= '0' && text[0] <= '9');
}

bool ValueReader::skip_to_type(std::string_view wanted) {
  bool found = false;
  while (!at_type()) {
    if (reader_.at(Token::Kind::line_end)) reader_.fail("a type");
    found |= reader_.at(wanted);
    reader_.skip();
  }
  return found;
}

const Type* ValueReader::simple_type(const std::string& word) {
  const Type*& known = simple_[word];
  if (known != nullptr) return known;
  Type type{.kind = word == "void" ? Type::Kind::none : Type::Kind::other, .name = word};
  if (word == "ptr") {
    type = {Type::Kind::pointer, word, 64};
  } else if (word == "float" || word == "double") {
    type = {Type::Kind::floating, word, word == "float" ? 32U : 64U};
  } else if (word == "half" || word == "bfloat") {
    type.bits = 16;
  } else if (word == "fp128" || word == "x86_fp80") {
    type.bits = 128;
  } else if (const auto bits = integer_bits(word)) {
    type.bits = *bits;
    if (*bits == 1 || *bits == 8 || *bits == 16 || *bits == 32 || *bits == 64)
      type.kind = Type::Kind::integer;
  }
  if (type.bits != 0) type.size = type.alignment = std::bit_ceil((type.bits + 7ULL) / 8);
  return known = &types_.emplace_back(std::move(type));
}

const Type* ValueReader::named_type(const std::string& name) {
  if (const auto known = named_.find(name); known != named_.end()) return known->second;
  const auto definition = definitions_.find(name);
  if (definition == definitions_.end()) reader_.fail("a type that is defined");
  const std::size_t after = reader_.position();
  reader_.seek(definition->second);
  Type defined = reader_.at("opaque") ? Type{Type::Kind::structure} : compound_type();
  reader_.seek(after);
  defined.name = name;
  return named_[name] = &types_.emplace_back(std::move(defined));
}

Type ValueReader::structure(bool is_packed) {
  Type whole{Type::Kind::structure};
  for (reader_.expect("{"); !reader_.accept("}"); reader_.accept(",")) {
    const Type* member = whole.parts.emplace_back(type());
    const std::uint64_t alignment = is_packed ? 1 : member->alignment;
    whole.size = whole.offsets.emplace_back(rounded_up(whole.size, alignment)) + member->size;
    whole.alignment = std::max(whole.alignment, alignment);
  }
  if (is_packed) reader_.expect(">");
  whole.size = rounded_up(whole.size, whole.alignment);
  return whole;
}

Type ValueReader::compound_type() {
  if (reader_.at("{")) return structure(false);
  const bool is_array = reader_.accept("[");
  if (!is_array) reader_.expect("<");
  if (!is_array && reader_.at("{")) return structure(true);
  const std::uint64_t count = reader_.take_number();
  reader_.expect("x");
  const Type* element = type();
  reader_.expect(is_array ? "]" : ">");
  const std::uint64_t size = count * element->size;
  if (is_array) return {Type::Kind::array, "", 0, size, element->alignment, {element}, {}, count};
  const std::uint64_t padded = std::bit_ceil(std::min<std::uint64_t>(size, UINT32_MAX));
  return {Type::Kind::other, "vector_size", 0, padded, padded};
}

const Type* ValueReader::type() {
  const Nesting nesting(depth_, reader_);
  if (!at_type()) reader_.fail("a type");
  if (reader_.at(Token::Kind::local)) return named_type(reader_.take().text);
  if (!reader_.at(Token::Kind::word)) return &types_.emplace_back(compound_type());
  const Type* simple = simple_type(reader_.take().text);
  if (reader_.accept("addrspace")) reader_.skip();
  return simple;
}

Value ValueReader::parameter() {
  Value passed{.kind = Value::Kind::local, .type = type()};
  while (!at_value()) {
    const std::string& word = reader_.take().text;
    if (word == "align") {
      passed.alignment = std::max<std::uint64_t>(reader_.take_number(), 1);
    } else if (word == "byval") {
      reader_.expect("(");
      passed.by_value = type();
      reader_.expect(")");
    } else if (reader_.at("(")) {
      reader_.skip();
    }
  }
  return passed;
}

Value ValueReader::typed_value() {
  const Value passed = parameter();
  Value result = value(passed.type);
  result.by_value = passed.by_value;
  result.alignment = passed.alignment;
  return result;
}

Value ValueReader::number(const Type* type) {
  const std::string& text = reader_.take(Token::Kind::word);
  Value result{Value::Kind::number, type};
  if (type->kind != Type::Kind::floating) {
    result.bits = parse_integer<std::int64_t>(text).value_or(0);
    if (result.bits == 0 && text != "0") return {Value::Kind::expression, type, type->name};
    return result;
  }
  const std::uint64_t wide = text.starts_with("0x")
                                 ? std::strtoull(text.c_str(), nullptr, 16)
                                 : std::bit_cast<std::uint64_t>(std::strtod(text.c_str(), nullptr));
  result.bits = static_cast<std::int64_t>(type->bits == 32 ? float_bits(wide) : wide);
  return result;
}

Value ValueReader::aggregate(const Type* type) {
  if (!type->is_aggregate()) {
    reader_.skip();
    return {Value::Kind::expression, type, type->name};
  }
  Value result{Value::Kind::aggregate, type};
  const bool is_packed = reader_.accept("<");
  const char* closing = reader_.take().text == "[" ? "]" : "}";
  for (; !reader_.accept(closing); reader_.accept(",")) result.parts.push_back(typed_value());
  if (is_packed) reader_.expect(">");
  if (result.parts.size() != (type->kind == Type::Kind::array ? type->count : type->parts.size()))
    reader_.fail("as many values as the type has");
  return result;
}

Value ValueReader::constant_address(const Type* pointer) {
  const Type* element = type();
  reader_.expect(",");
  Value address = typed_value();
  if (address.kind == Value::Kind::zero) address.kind = Value::Kind::number;
  bool is_known = address.kind != Value::Kind::expression;
  auto offset = static_cast<std::uint64_t>(address.bits);
  for (bool is_first = true; reader_.accept(","); is_first = false) {
    const Value index = typed_value();
    const auto at = static_cast<std::uint64_t>(index.bits);
    is_known &= index.kind == Value::Kind::number;
    if (is_first || element->kind == Type::Kind::array) {
      if (!is_first) element = element->parts[0];
      offset += at * element->size;
    } else {
      if (at >= element->offsets.size()) reader_.fail("a member");
      offset += element->offsets[at];
      element = element->parts[at];
    }
  }
  reader_.expect(")");
  address.bits = static_cast<std::int64_t>(offset);
  return is_known ? address : Value{Value::Kind::expression, pointer, "this constant address"};
}

Value ValueReader::expression(const Type* type) {
  Value result{Value::Kind::expression, type, reader_.take().text};
  while (!reader_.accept("(")) {
    if (reader_.take(Token::Kind::word) == "inrange") reader_.skip();
  }
  if (result.name == "getelementptr") return constant_address(type);
  while (at_type() && result.name != "blockaddress") {
    result.parts.push_back(typed_value());
    reader_.accept(",");
  }
  while (!reader_.accept(")")) reader_.skip();
  // Every address is a generic one of 64 bits.
  if (result.parts.size() != 1 || type->bits != 64 || result.parts[0].type->bits != 64)
    return result;
  result.parts[0].type = type;
  return std::move(result.parts[0]);
}

Value ValueReader::value(const Type* type) {
  const Nesting nesting(depth_, reader_);
  if (reader_.at(Token::Kind::local)) return {Value::Kind::local, type, reader_.take().text};
  if (reader_.at(Token::Kind::global)) return {Value::Kind::global, type, reader_.take().text};
  if (reader_.at("[") || reader_.at("{") || reader_.at("<")) return aggregate(type);
  if (!reader_.at(Token::Kind::word)) reader_.fail("a value");
  if (reader_.accept("c")) return {Value::Kind::bytes, type, reader_.take(Token::Kind::string)};
  if (reader_.accept("true")) return {Value::Kind::number, type, "", 1};
  for (const char* word : {"false", "null", "undef", "poison", "zeroinitializer"}) {
    if (reader_.accept(word)) return {Value::Kind::zero, type};
  }
  return reader_.peek().text[0] <= '9' ? number(type) : expression(type);
}

}  // namespace smemlab::clang::ir
