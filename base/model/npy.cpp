#include "model/npy.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "model/values.h"
#include "support/error.h"
#include "support/text.h"

namespace smemlab::model {

NumpyArray read_npy(std::string_view bytes, std::string_view name) {
  const auto insist = [&](bool holds, std::string_view otherwise) {
    if (!holds) throw Error(fmt::format("{} {}", name, otherwise));
  };
  // After the magic come a version, the length of the header, and a Python dictionary on one line.
  const std::size_t start = bytes.size() > 6 && bytes[6] == 1 ? 10 : 12;
  const std::size_t end = bytes.find('\n', start);
  insist(bytes.starts_with("\x93NUMPY") && end != std::string_view::npos,
         "is not a file from `numpy.save`");
  const std::string header = replace_all(bytes.substr(start, end - start), " ", "");
  insist(header.find("'fortran_order':False") != std::string::npos,
         "is in Fortran's order: save `numpy.ascontiguousarray` of it");

  constexpr std::string_view key = "'descr':'";
  const std::size_t at = header.find(key);
  const std::string code = at == std::string::npos ? "" : header.substr(at + key.size(), 4);
  const std::size_t kind = code.size() == 4 && code[0] != '>' && code[3] == '\''
                               ? std::string_view("iufb").find(code[1])
                               : 4;
  insist(kind < 4 && std::string_view(code[1] == 'f' ? "248" : "1248").find(code[2]) !=
                         std::string_view::npos,
         "holds something else than little-endian integers or floats");
  const Type type{.kind = static_cast<Type::Kind>(kind),
                  .size = static_cast<std::uint32_t>(code[2] - '0')};

  const std::span data(reinterpret_cast<const std::uint8_t*>(bytes.data()) + end + 1,
                       bytes.size() - end - 1);
  NumpyArray array{.numbers = std::vector<double>(data.size() / type.size)};
  for (std::size_t index = 0; index < array.numbers.size(); ++index)
    array.numbers[index] = to_number(type, data.subspan(index * type.size));
  insist(code[1] == 'f' || std::ranges::all_of(array.numbers,
                                               [](double each) { return std::abs(each) < 0x1p53; }),
         "holds an integer of over 53 bits, which smemlab can't pass on exactly");

  constexpr std::string_view shape_key = "'shape':(";
  const std::size_t open = header.find(shape_key);
  insist(open != std::string::npos, "does not give its shape");
  const std::string_view rest = std::string_view(header).substr(open + shape_key.size());
  double count = 1;
  for (const auto part : std::views::split(rest.substr(0, rest.find(')')), ',')) {
    if (part.empty()) continue;
    const auto size = parse_integer<std::uint64_t>(std::string_view(part.begin(), part.end()));
    insist(size.has_value(), "does not give its shape");
    count *= static_cast<double>(array.shape.emplace_back(size.value_or(0)));
  }
  insist(count == static_cast<double>(array.numbers.size()),
         "is cut short, or longer than its shape");
  return array;
}

}  // namespace smemlab::model
