#pragma once

#include <string>

namespace smemlab::grading {

/// The code that a student pasted into Canvas's or Moodle's text box, from the page in which it is
/// downloaded. If the page has preformatted blocks, it is only those.
std::string code_in_page(const std::string& html);

}  // namespace smemlab::grading
