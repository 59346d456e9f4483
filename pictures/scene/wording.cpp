#include "scene/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "replay/block_index.h"
#include "replay/layout.h"
#include "support/text.h"

namespace smemlab::scene {
namespace {

using model::EventKind;

/// "1.5e+09" as "1.5e9".
std::string short_exponent(std::string text) {
  const std::size_t mark = text.find('e');
  if (mark == std::string::npos) return text;
  return text.substr(0, mark + 1) + std::to_string(std::stoi(text.substr(mark + 1)));
}

std::string first_element(const replay::Side& side, const model::Event& event,
                          model::LaneMask lanes) {
  std::string name;
  std::int64_t offset = 0;
  bool others = false;
  side.block()->activity.for_each_access(event, [&](const model::Access& access) {
    if (!replay::has_thread(lanes, access.thread)) return;
    if (name.empty()) {
      offset = access.address.offset();
      name = side.layout().name_of({offset, event.width}, access.address.origin());
    }
    others = others || access.address.offset() != offset;
  });
  return others ? name + ", \u2026" : name;
}

}  // namespace

std::string compact_number(double value, std::size_t width) {
  constexpr std::size_t most_digits = 7;
  if (std::abs(value) < 1e7 && value == std::trunc(value)) {
    std::string whole = fmt::to_string(static_cast<int>(value));
    if (whole.size() <= width) return whole;
  }
  for (std::size_t digits = std::min(width, most_digits); digits > 0; --digits) {
    std::string text = short_exponent(fmt::format("{:.{}g}", value, digits));
    if (text.size() <= width) return text;
    const std::size_t zero = value < 0 ? 1 : 0;
    if (digits == 1 && text.size() == width + 1 && text.substr(zero, 2) == "0.") {
      return text.erase(zero, 1);
    }
  }
  return std::abs(value) < 0.05 && width >= 2 ? "~0" : "";
}

std::string compact_value(const model::Program& program, model::Id type,
                          std::span<const std::uint8_t> bytes, std::size_t width) {
  if (bytes.empty()) return {};
  if (type == model::no_id) return width < 2 ? "" : fmt::format("{:02x}", bytes[0]);
  const model::Type& scalar = program.types[type];
  using enum model::Type::Kind;
  const bool short_integer =
      (scalar.kind == signed_integer || scalar.kind == unsigned_integer) && width <= 7;
  if (scalar.kind != floating && !short_integer) {
    std::string text = model::format_value(program, type, bytes);
    if (text.size() <= width) return text;
    if (text.starts_with("0x")) return width < 3 ? "" : text.substr(0, width - 1) + "\u2026";
    if (text.starts_with('\'')) return width < 1 ? "" : text.substr(1, 1);
  }
  return compact_number(model::to_number(scalar, bytes), width);
}

std::string size_text(std::uint64_t bytes) {
  constexpr std::array units = {"KiB", "MiB", "GiB", "TiB"};
  if (bytes < 10'000) return counted(bytes, "byte");
  auto size = static_cast<double>(bytes) / 1024;
  std::size_t unit = 0;
  for (; size >= 1000 && unit + 1 < units.size(); ++unit) size /= 1024;
  return fmt::format("{:.3g} {}", size, units[unit]);
}

std::string thread_text(const replay::Side& side, std::uint32_t thread) {
  return "thread " + model::index_name(side.launch()->block, thread);
}

std::string lanes_text(const replay::Side& side, unsigned warp, model::LaneMask lanes) {
  const int count = std::popcount(lanes);
  const unsigned first = (warp * model::warp_size) + std::countr_zero(lanes);
  if (count == 1) return thread_text(side, first);
  const model::Dim3 shape = side.launch()->block;
  if (count == std::countr_one(lanes >> (first % model::warp_size))) {
    return fmt::format("threads {}\u2013{}", model::index_name(shape, first),
                       model::index_name(shape, first + count - 1));
  }
  return fmt::format("{} threads of warp {}", count, warp);
}

std::string with_quotes(std::string_view message) {
  std::string text;
  bool is_open = false;
  for (const char letter : message) {
    is_open ^= letter == '`';
    text += letter != '`' ? std::string(1, letter) : is_open ? "\u2018" : "\u2019";
  }
  return text;
}

std::string line_text(model::Location location) {
  return location.known() ? fmt::format("line {}", location.line) : "no line";
}

std::string block_text(const model::Trace& trace, const model::Moment& moment) {
  return fmt::format("launch {}, block {}", moment.launch + 1,
                     model::index_name(trace.launch(moment.launch)->grid, moment.block));
}

std::string verb_text(EventKind kind, bool several) {
  const std::string_view ending = several ? "" : "s";
  switch (kind) {
    case EventKind::load:
      return fmt::format("read{}", ending);
    case EventKind::store:
      return fmt::format("write{}", ending);
    case EventKind::atomic:
      return fmt::format("atomically update{}", ending);
    case EventKind::warp_sync:
      return fmt::format("meet{} at __syncwarp", ending);
    case EventKind::fence:
      return fmt::format("pass{} a memory fence", several ? "" : "es");
    case EventKind::exchange:
      return fmt::format("shuffle{0} or vote{0}", ending);
    case EventKind::async_copy:
      return fmt::format("start{} a copy", ending);
    case EventKind::async_commit:
      return fmt::format("commit{} copies", ending);
    case EventKind::async_wait:
      return fmt::format("wait{} for copies", ending);
    case EventKind::signal:
      return fmt::format("reach{} a named barrier", several ? "" : "es");
    case EventKind::bypass:
      return fmt::format("go{} on", several ? "" : "es");
    case EventKind::bad_subscript:
      return fmt::format("use{} a subscript that is out of range", ending);
    case EventKind::exit:
      return fmt::format("exit{}", ending);
    default:
      return fmt::format("wait{} at the barrier", ending);
  }
}

std::string event_text(const replay::Side& side, model::Position position, model::LaneMask lanes) {
  if (position == 0) return "the block starts";
  const model::Event& event = side.block()->activity.events[position - 1];
  const model::Location location = side.program().locate(event.site, event.path);
  std::string text;
  if (event.kind == EventKind::release) {
    text = fmt::format("barrier {}: all threads go on", side.index().barriers_before(position));
  } else {
    lanes &= event.lanes;
    text = lanes_text(side, event.warp, lanes) + " " +
           verb_text(event.kind, !std::has_single_bit(lanes));
    if (event.is_global_access()) text += " global memory";
    if (event.is_shared_access()) text += " " + first_element(side, event, lanes);
  }
  return location.known() ? fmt::format("{} ({})", text, line_text(location)) : text;
}

std::string stale_text(const model::Trace& trace, const replay::StaleSource& source) {
  return fmt::format("{}left by thread {} of {} ({})", source.certain ? "" : "probably ",
                     model::index_name(trace.launch(source.moment.launch)->block, source.thread),
                     block_text(trace, source.moment), line_text(source.location));
}

std::string faults_text(replay::FaultSet faults) {
  std::string text;
  while (const auto kind = replay::gravest(faults)) {
    text.append(text.empty() ? "" : ", ").append(model::name(*kind));
    faults ^= replay::bit_of(*kind);
  }
  return text;
}

std::string_view no_block_text(const model::Trace& trace) {
  if (trace.coverage.launches == 0 && trace.launches.empty()) return "No kernel was launched.";
  return "No block of this run was kept for viewing.";
}

std::string follow_text(const replay::Side& side, replay::Follow follow) {
  if (follow.kind == replay::Follow::Kind::all) return "all threads";
  return follow.kind == replay::Follow::Kind::warp ? fmt::format("warp {}", follow.index)
                                                   : thread_text(side, follow.index);
}

}  // namespace smemlab::scene
