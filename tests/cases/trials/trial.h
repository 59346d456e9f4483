// Many small cases in one program, which is compiled once: `program NAME [fixed]`.
#pragma once

#include <map>
#include <string>

#include "../case.h"

inline std::map<std::string, bool (*)(bool)>& trials() {
  static std::map<std::string, bool (*)(bool)> all;
  return all;
}

/// A function that has the fault `cause`, and with `fixed` follows its remedy. It returns whether
/// its output is right. `form` tells several of one cause apart. The cause `none` is for right
/// code.
#define TRIAL(cause, form)                                                                     \
  bool cause##_##form(bool);                                                                   \
  const bool has_##cause##_##form = trials().emplace(#cause " " #form, cause##_##form).second; \
  bool cause##_##form([[maybe_unused]] bool fixed)

inline bool is_ramp(const int* device, int count) {
  return holds(device, count, [](int i) { return i; });
}

inline bool is_mirrored(const int* device, int count) {
  return holds(device, count, [=](int i) { return count - 1 - i; });
}
