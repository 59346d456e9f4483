#include "clang/lowering/globals.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "clang/front_end/source_edits.h"
#include "clang/refusal.h"
#include "ptx/debug/names.h"
#include "source/lexer.h"

namespace smemlab::clang {
namespace {

/// nvcc leaves the mark for `static` out of the names that the host uses.
std::string without_static(const std::string& name, bool is_kernel) {
  if (!is_kernel) return name.starts_with("_ZL") ? ptx::demangle(name) : name;
  if (!name.starts_with("_Z")) return name;
  // Each namespace is its length and then its name.
  const char* const end = name.data() + name.size();
  const char* next = name.data() + (name.starts_with("_ZN") ? 3 : 2);
  for (std::ptrdiff_t length = 1; length != 0 && name[2] == 'N';) {
    length = 0;
    next = std::from_chars(next, end, length).ptr;
    next += std::clamp<std::ptrdiff_t>(length, 0, end - next);
  }
  return *next == 'L' ? std::string(name.data(), next).append(next + 1, end) : name;
}

std::string spelled_for_ptx(const std::string& name) {
  std::string spelled;
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    spelled += source::is_word_byte(letter) && byte < 0x80 ? std::string{letter}
                                                           : fmt::format("${:x}", byte);
  }
  return spelled;
}

void paint(const ir::Value& value, std::uint64_t offset, Image& image, std::uint32_t line) {
  const auto put = [&](std::uint64_t at, std::uint8_t byte) {
    if (byte == 0) return;
    if (image.bytes.size() <= at) image.bytes.resize(at + 1);
    image.bytes[at] = byte;
  };
  const ir::Type& type = *value.type;
  if (value.kind == ir::Value::Kind::number) {
    for (std::uint64_t at = 0; at < type.size; ++at)
      put(offset + at,
          static_cast<std::uint8_t>(value.bits >> std::min<std::uint64_t>(8 * at, 63)));
  } else if (value.kind == ir::Value::Kind::bytes) {
    for (const char byte : value.name) put(offset++, static_cast<std::uint8_t>(byte));
  } else if (value.kind == ir::Value::Kind::aggregate) {
    for (std::size_t index = 0; index < value.parts.size(); ++index) {
      const bool is_array = type.kind == ir::Type::Kind::array;
      paint(value.parts[index],
            offset + (is_array ? index * type.parts[0]->size : type.offsets[index]), image, line);
    }
  } else if (value.kind == ir::Value::Kind::global && offset % 8 == 0) {
    image.addresses[offset] = &value;
  } else if (value.kind != ir::Value::Kind::zero) {
    refuse("this initialiser", line);
  }
}

std::string address_in_initialiser(const ir::Value& address, const ir::Module& module,
                                   const Symbols& symbols, std::uint32_t line) {
  const ir::Global* target = module.global(address.name);
  const auto symbol = symbols.find(address.name);
  if (symbol == symbols.end() || (target != nullptr && space_of(*target) == "shared"))
    refuse(fmt::format("the address of `{}` in an initialiser", ptx::source_name(address.name)),
           line);
  if (target == nullptr) return symbol->second;
  return fmt::format("generic({})+{}", symbol->second, address.bits);
}

}  // namespace

Symbols symbols_of(const ir::Module& module) {
  Symbols symbols;
  std::set<std::string> taken;
  const auto add = [&](const std::string& name, const std::string& wanted) {
    std::string symbol = spelled_for_ptx(wanted);
    while (!taken.insert(symbol).second) symbol += '$';
    symbols[name] = symbol;
  };
  for (const ir::Function& function : module.functions) {
    if (function.name.starts_with("llvm.")) continue;
    add(function.name, function.name == "printf" ? "vprintf"
                       : function.is_kernel      ? without_static(function.name, true)
                                                 : function.name);
  }
  for (const ir::Global& global : module.globals) {
    if (global.name.starts_with("llvm.") || is_extern_witness(global.name) ||
        (!global.initial && space_of(global) != "shared"))
      continue;
    add(global.name, global.is_private ? "$str" + std::to_string(symbols.size())
                                       : without_static(global.name, false));
  }
  for (const auto& [alias, name] : module.aliases) {
    if (symbols.contains(name)) symbols[alias] = symbols[name];
  }
  return symbols;
}

std::string_view space_of(const ir::Global& global) {
  if (global.space == ir::Global::shared_space) return "shared";
  // Clang also moves `const __device__` variables to constant memory, and nvcc doesn't.
  return global.section.starts_with("constant") ? "const" : "global";
}

std::uint64_t Image::number_at(std::uint64_t offset, std::uint64_t size) const {
  std::uint64_t number = 0;
  for (std::uint64_t at = 0; at < size && offset + at < bytes.size(); ++at)
    number |= std::uint64_t{bytes[offset + at]} << (8 * at);
  return number;
}

Image image_of(const ir::Value& constant, std::uint32_t line) {
  Image image;
  paint(constant, 0, image, line);
  return image;
}

std::string declaration_of(const ir::Global& global, const ir::Module& module,
                           const Symbols& symbols, std::uint32_t line) {
  const std::string& symbol = symbols.at(global.name);
  if (!global.initial) {
    return fmt::format(".extern .shared .align {} .b8 {}[];\n",
                       std::max<std::uint64_t>(global.alignment, 16), symbol);
  }
  const Image image = image_of(*global.initial, line);
  const std::uint64_t unit = image.addresses.empty() ? 1 : 8;
  const std::uint64_t size = std::max<std::uint64_t>(global.type->size, 1);
  if (size % unit != 0) refuse("a packed structure with an address in its initialiser", line);
  std::vector<std::string> values;
  for (std::uint64_t at = 0; at < (unit == 1 ? image.bytes.size() : size); at += unit) {
    const auto address = image.addresses.find(at);
    values.push_back(address == image.addresses.end()
                         ? std::to_string(image.number_at(at, unit))
                         : address_in_initialiser(*address->second, module, symbols, line));
  }
  return fmt::format(".{}{} .align {} .{} {}[{}]{};\n", space_of(global),
                     global.section.starts_with("managed") ? " .attribute(.managed)" : "",
                     global.alignment, unit == 1 ? "b8" : "u64", symbol, size / unit,
                     values.empty() ? "" : fmt::format(" = {{{}}}", fmt::join(values, ", ")));
}

}  // namespace smemlab::clang
