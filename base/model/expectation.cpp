#include "model/expectation.h"

#include <fmt/format.h>

#include "support/error.h"
#include "support/text.h"

namespace smemlab::model {

Expectation Expectation::parse(std::string_view text) {
  const std::size_t sign = text.find('=');
  if (sign != std::string_view::npos) {
    Expectation parsed{std::string(trim(text.substr(0, sign))),
                       std::string(trim(text.substr(sign + 1)))};
    if (!parsed.output.empty() && !parsed.reference.empty()) return parsed;
  }
  throw Error(fmt::format(
      "--expect takes a kernel's parameter and the host's variable or a .npy file, as in C=ref, "
      "not `{}`",
      text));
}

std::vector<std::string> Expectations::options() const {
  std::vector<std::string> words;
  for (const Expectation& each : list) words.insert(words.end(), {"--expect", each.text()});
  if (tolerance != Expectations{}.tolerance)
    words.insert(words.end(), {"--tolerance", fmt::to_string(tolerance)});
  return words;
}

}  // namespace smemlab::model
