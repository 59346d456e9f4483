#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/trace.h"

namespace smemlab::replay {

/// An element's value, and those that it was made from.
struct Origin {
  /// A thread at a line.
  struct Deed {
    model::Moment moment;
    std::string thread;
    model::Location location;
  };

  std::string element;
  model::Space space = model::Space::global;
  std::string value;
  std::optional<Deed> read;     ///< nothing for the element that was asked about
  std::optional<Deed> written;  ///< nothing for an input, and for a cell that was never written
  bool unwritten = false;
  std::string harm;  ///< what went wrong in this read or write, if anything did
  std::vector<Origin> sources;
  bool more = false;  ///< it has sources that are left out, or that are not known
};

struct Why {
  Origin origin;
  std::string sentence;
  std::string block;  ///< that wrote it, as its grid has it: "(1, 0)"
  /// Nothing wrote the element afterwards. Otherwise a note says that something did, or may have.
  bool is_final = true;
  std::vector<std::string> notes;  ///< sentences, on what the answer lacks or takes for granted
};

/// Goes back from the last store to an element such as "out[3]", through earlier launches too. That
/// store is `Trace::element`'s if the run has followed this element, and else the last kept one.
/// `reference` may be null: see `expected_value`. Nothing if the trace has neither.
std::optional<Why> why(const std::shared_ptr<const model::Trace>& trace, std::string_view element,
                       const std::shared_ptr<const model::Trace>& reference);

}  // namespace smemlab::replay
