#pragma once

#include <map>

#include "projector/screen.h"

namespace smemlab::web {

/// The runs and showings of one page, or of one reply from a server.
class Projector {
 public:
  /// Takes what `Showings::packed` has packed.
  explicit Projector(std::string_view bytes);

  /// Takes a `Request` of web/browser/frame.ts, and gives a `Reply`.
  nlohmann::json answer(const nlohmann::json& request);

 private:
  nlohmann::json showings_;  ///< each a `Showing`, or a frame that stands still
  std::vector<std::shared_ptr<const model::Trace>> runs_;
  std::map<std::size_t, std::unique_ptr<Screen>> screens_;
};

/// For a function that a script calls: the work's JSON, or {"error": why}. It lasts until the next
/// call.
const char* result_of(const std::function<nlohmann::json()>& work);

}  // namespace smemlab::web

// What the browser calls. A result holds until the next call, and says "error" if there was one.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
/// Gives the new projector's number.
const char* smemlab_open(const char* bytes, std::size_t size);
const char* smemlab_ask(std::size_t projector, const char* request);
void smemlab_close(std::size_t projector);
}
// NOLINTEND(readability-identifier-naming)
