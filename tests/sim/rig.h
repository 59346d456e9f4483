#pragma once

#include <chrono>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "device/device.h"

namespace smemlab::sim {

std::shared_ptr<const ptx::Image> link_ptx(const std::string& ptx, bool is_plain = false);

/// Everything that a device said of one block.
struct SeenBlock {
  model::Activity activity;
  std::vector<model::StrayAccess> strays;
  std::vector<model::BadValue> bad_values;
  std::optional<model::BlockEnd> end;
  unsigned batches = 0;

  [[nodiscard]] std::vector<model::Event> events(model::EventKind kind) const;
};

struct Seen {
  model::Launch launch;
  std::deque<SeenBlock> blocks;  ///< in the order of their starts
  std::optional<device::LaunchFailure> failure;
};

struct Shape {
  model::Dim3 grid;
  model::Dim3 block;
  std::uint32_t dynamic_bytes = 0;
  std::chrono::milliseconds time_limit = std::chrono::minutes(5);
};

/// Plays the host program of a test's kernels.
class Rig {
 public:
  Rig(device::Device& device, std::shared_ptr<const ptx::Image> image);

  [[nodiscard]] const model::Program& program() const { return image_->program; }

  template <typename T>
  device::Address upload(const std::vector<T>& values) {
    const device::Address address = device_.allocate(values.size() * sizeof(T));
    device_.write(
        address, {reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(T)});
    return address;
  }

  template <typename T>
  std::vector<T> download(device::Address address, std::size_t count) {
    std::vector<T> values(count);
    device_.read(address, {reinterpret_cast<std::uint8_t*>(values.data()), count * sizeof(T)});
    return values;
  }

  template <typename... Arguments>
  Seen launch(const std::string& kernel, const Shape& shape, const Arguments&... arguments) {
    return collect(request(kernel, shape, arguments...));
  }

  template <typename... Arguments>
  device::LaunchRequest request(const std::string& kernel, const Shape& shape,
                                const Arguments&... arguments) {
    return make_request(kernel, shape,
                        std::vector<std::vector<std::uint8_t>>{bytes_of(arguments)...});
  }

 private:
  template <typename T>
  static std::vector<std::uint8_t> bytes_of(const T& value) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(&value);
    return {bytes, bytes + sizeof(T)};
  }

  Seen collect(const device::LaunchRequest& request);
  device::LaunchRequest make_request(const std::string& kernel, const Shape& shape,
                                     std::vector<std::vector<std::uint8_t>> arguments);

  device::Device& device_;
  std::shared_ptr<const ptx::Image> image_;
  std::uint32_t launches_ = 0;
};

}  // namespace smemlab::sim
