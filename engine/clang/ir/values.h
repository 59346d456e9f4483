#pragma once

#include "clang/ir/module.h"
#include "clang/ir/reader.h"

namespace smemlab::clang::ir {

/// Reads types, which it lays out as NVPTX does, and values.
class ValueReader {
 public:
  /// Notes where the named types are defined, since they may be used before that.
  ValueReader(Reader& reader, std::deque<Type>& types);

  const Type* type();
  /// "void", "ptr", "i1"
  const Type* simple_type(const std::string& word);
  Value value(const Type* type);
  /// A type, the attributes of an argument, and a value.
  Value typed_value();
  /// The same without the value.
  Value parameter();

  /// Skips the keywords that come before a type, and tells whether `wanted` is among them.
  bool skip_to_type(std::string_view wanted = "");

 private:
  [[nodiscard]] bool at_type() const;
  [[nodiscard]] bool at_value() const;
  const Type* named_type(const std::string& name);
  Type compound_type();
  Type structure(bool is_packed);
  Value number(const Type* type);
  Value aggregate(const Type* type);
  Value expression(const Type* type);
  Value constant_address(const Type* pointer);

  Reader& reader_;
  std::deque<Type>& types_;
  std::map<std::string, std::size_t> definitions_;
  std::map<std::string, const Type*> named_;
  std::map<std::string, const Type*> simple_;
  unsigned depth_ = 0;
};

}  // namespace smemlab::clang::ir
