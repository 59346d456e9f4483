#include "sim/instructions/print.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "sim/instructions/spaces.h"

namespace smemlab::sim {
namespace {

/// Of one string or field.
constexpr std::size_t max_length = std::size_t{1} << 16;

template <typename T>
std::string c_format(const std::string& specification, T value) {
  std::string text(64, '\0');
  int length = std::snprintf(text.data(), text.size() + 1, specification.c_str(), value);
  if (std::cmp_greater(length, text.size())) {
    text.resize(std::min<std::size_t>(length, max_length));
    std::snprintf(text.data(), text.size() + 1, specification.c_str(), value);
  }
  text.resize(std::clamp<int>(length, 0, static_cast<int>(text.size())));
  return text;
}

class Formatter {
 public:
  Formatter(Machine& machine, const Op* op, unsigned lane, Address arguments)
      : machine_(machine), op_(op), lane_(lane), next_(arguments) {}

  /// `body` is what stands between the "%" and the conversion's letter.
  std::string field(std::string_view body, char conversion) {
    std::string specification = "%";
    Type type = conversion == 'd' || conversion == 'i' ? s32 : b32;
    for (const char letter : body) {
      if (letter == '*') {
        specification += std::to_string(static_cast<i32>(take(s32)));
      } else if (letter == 'h') {
        type.bits = std::max(type.bits / 2, 8);
      } else if (std::string_view("lLzjt").find(letter) != std::string_view::npos) {
        type.bits = 64;
      } else {
        specification += letter;
      }
    }
    const auto is_any = [&](std::string_view set) { return set.find(conversion) != set.npos; };
    if (is_any("diouxX")) {
      return c_format(specification + "ll" + conversion, static_cast<long long>(take(type)));
    }
    specification += conversion;
    if (is_any("fFeEgGaA")) return c_format(specification, from_bits<double>(take(b64)));
    if (is_any("c")) return c_format(specification, static_cast<int>(take(s32)));
    if (is_any("p"))
      return c_format(specification, reinterpret_cast<void*>(as_on_hardware(take(b64))));
    if (is_any("s")) {
      const Address string = take(b64);
      return c_format(specification,
                      string == 0 ? "(null)" : read_string(machine_, lane_, string).c_str());
    }
    return is_any("%") ? "%" : "%" + std::string(body) + conversion;
  }

  [[nodiscard]] unsigned taken() const { return taken_; }

 private:
  u64 take(Type type) {
    const unsigned size = std::max(type.bytes(), b32.bytes());
    next_ = align_up(next_, size);
    u64 bits = 0;
    if (const u8* bytes = peek(machine_, lane_, next_, size)) std::memcpy(&bits, bytes, size);
    machine_.bad_values.print(op_, lane_, next_, size);
    next_ += size;
    ++taken_;
    return type.extend(bits);
  }

  Machine& machine_;
  const Op* op_;
  unsigned lane_;
  Address next_;
  unsigned taken_ = 0;
};

}  // namespace

std::string read_string(Machine& machine, unsigned lane, Address address) {
  std::string text;
  while (text.size() < max_length) {
    const u8* letter = peek(machine, lane, address + text.size(), 1);
    if (letter == nullptr || *letter == 0) break;
    text += static_cast<char>(*letter);
  }
  return text;
}

Printed format_text(Machine& machine, const Op* op, unsigned lane, const std::string& format,
                    Address arguments) {
  Formatter formatter(machine, op, lane, arguments);
  std::string text;
  for (std::string_view rest = format; !rest.empty();) {
    const std::size_t start = rest.find('%');
    const std::size_t end =
        start == rest.npos ? start : rest.find_first_not_of("-+ #0123456789.*hlLzjt", start + 1);
    if (end == rest.npos) {
      text += rest;
      break;
    }
    text += rest.substr(0, start);
    text += formatter.field(rest.substr(start + 1, end - start - 1), rest[end]);
    rest.remove_prefix(end + 1);
  }
  return {text, formatter.taken()};
}

}  // namespace smemlab::sim
