#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "server/classroom.h"

namespace smemlab::server {

struct Listening {
  std::string host;
  int port = 0;            ///< 0 for any free one
  std::string token;       ///< if empty, one is made where one is needed
  unsigned working = 1;    ///< requests that run code at a time
  unsigned waiting = 0;    ///< and those that may wait for their turn
  std::string public_url;  ///< at which a proxy offers it; may be empty
};

/// Answers requests until it is told to stop. `announce` gets the link to hand out. Throws an
/// `Error` if it can't listen.
void serve(Classroom& classroom, const Listening& listening,
           const std::function<void(const std::string&)>& announce, const std::stop_token& stop);

}  // namespace smemlab::server
