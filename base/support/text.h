#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace smemlab {

/// Text as an editor saved it, without a byte order mark and with "\n" line ends. UTF-16 that
/// starts with its mark becomes UTF-8.
std::string normalise_text(std::string_view bytes);

/// With a plain space for each no-break or typographic one, and without zero-width characters: text
/// that was copied from a web page has both.
std::string with_plain_spaces(std::string_view text);

/// The lines of `text`, without their ends. A final "\n" starts no further line.
std::vector<std::string_view> split_lines(std::string_view text);

std::string_view trim(std::string_view text);

/// Whether a byte of UTF-8 is not the first of its character.
constexpr bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

/// Safe as the text of an HTML or SVG element, and within a quoted attribute. Control characters
/// and bytes that are not UTF-8, which XML refuses, become U+FFFD.
std::string escape_markup(std::string_view text);

/// Changes only the letters of ASCII.
std::string lower_case(std::string_view text);

/// `text` with each `from`, which must not be empty, replaced by `to`.
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// The decimal number that is the whole of `text`; nothing if it is none, or does not fit.
template <typename Integer>
std::optional<Integer> parse_integer(std::string_view text) {
  Integer number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (failure != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// "1,792"
std::string with_commas(std::uint64_t number);

/// "1 thread", "1,024 threads"
std::string counted(std::uint64_t number, std::string_view noun);

/// The words as a command that can be pasted into a POSIX shell.
std::string shell_line(std::span<const std::string> words);

/// 32 hexadecimal digits that identify the parts and the boundaries between them.
std::string fingerprint(std::span<const std::string> parts);

}  // namespace smemlab
