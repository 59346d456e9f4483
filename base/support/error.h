#pragma once

#include <stdexcept>

namespace smemlab {

/// A job that could not be done. The message names the cause in words meant for the user, who
/// sees it on standard error (with exit status 2) or in the window.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The cause lies with smemlab, the machine or a limit. It says nothing about the user's code, and
/// must never count against it.
class NotDone : public Error {
 public:
  using Error::Error;
};

/// The user stopped the job.
class Cancelled : public NotDone {
 public:
  Cancelled() : NotDone("cancelled") {}
};

}  // namespace smemlab
