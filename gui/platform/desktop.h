#pragma once

#include <string>

namespace smemlab::gui {

/// The connection to the desktop. It must outlive all windows.
class Desktop {
 public:
  /// Throws an `Error` if there is no display.
  Desktop();
  ~Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;

  /// Sleeps until something happens, `wake` is called, or `seconds` have passed.
  static void wait(double seconds);

  /// May be called from any thread.
  static void wake();

  /// Why the last call to the desktop failed.
  static std::string last_error();
};

}  // namespace smemlab::gui
