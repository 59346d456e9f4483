#pragma once

#include <cstdlib>
#include <optional>
#include <string>

namespace smemlab::test {

/// Sets an environment variable for as long as it exists.
class Variable {
 public:
  Variable(const char* name, const std::string& value) : name_(name) {
    if (const char* old = std::getenv(name)) old_ = old;
    setenv(name, value.c_str(), 1);
  }
  ~Variable() {
    unsetenv(name_);
    if (old_) setenv(name_, old_->c_str(), 1);
  }
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;

 private:
  const char* name_;
  std::optional<std::string> old_;
};

}  // namespace smemlab::test
