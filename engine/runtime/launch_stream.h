#pragma once

#include <functional>
#include <map>

#include "check/host/launch_use.h"
#include "device/saved_launch.h"

/// How saved launches travel from a checked program to the runner. Each page is sent once.
namespace smemlab::runtime {

/// A launch that the runner may want a second look at, and how it went the first time.
struct LaunchReport {
  bool races = false;

  bool failed = false;
  std::string not_saved;  ///< why the rest is empty, as a clause
  device::SavedLaunch saved;
  /// The same regions, if it did not fail, and races or its buffers are wanted.
  device::SavedMemory after;

  // If its buffers are wanted.
  check::LaunchUse use;
  std::uint32_t turn = 0;  ///< counts the launches that ran, and so leaves out repeats
  std::uint64_t accesses = 0;
};

class LaunchWriter {
 public:
  explicit LaunchWriter(std::function<void(std::string_view)> sink) : sink_(std::move(sink)) {}

  void write(const LaunchReport& report);
  /// What the reader holds by now.
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

 private:
  void put_memory(std::string& message, const device::SavedMemory& memory);
  void send(std::string_view message);

  std::function<void(std::string_view)> sink_;
  std::map<std::weak_ptr<const device::SavedPage>, std::uint32_t, std::owner_less<>> sent_;
  std::uint64_t bytes_ = 0;
};

/// Throws an `Error` on anything damaged: the program may have overwritten the runtime's memory.
class LaunchReader {
 public:
  void feed(std::string_view bytes);

  std::vector<LaunchReport> reports;
  std::uint64_t bytes_read = 0;

 private:
  void read(std::string_view message);
  device::SavedMemory take_memory(std::string_view& message) const;

  std::string pending_;
  std::vector<std::shared_ptr<const device::SavedPage>> pages_;
};

}  // namespace smemlab::runtime
