// What the past of a pointer says about a call that goes wrong with it.
#include <fmt/format.h>

#include "runtime/core/call_failure.h"
#include "runtime/core/memory.h"
#include "support/text.h"

namespace smemlab::runtime {

check::Usage* Memory::usage_at(Address address) {
  check::HostChecks* checks = reporter_.host_checks();
  check::Region* region = checks == nullptr ? nullptr : checks->regions().around(address);
  return region == nullptr ? nullptr : &region->usage;
}

check::PointerHistory Memory::history_of(Address address) const {
  using Kind = check::PointerHistory::Kind;
  const auto old = std::ranges::find_if(freed_, [&](const Allocation& each) {
    return address - each.start < each.size && each.kind != Allocation::Kind::registered;
  });
  if (old != freed_.end()) return {Kind::freed, old->call};
  return {is_host_address(address) ? Kind::on_host : Kind::unknown};
}

void Memory::fail_for_pointer(Address address, const std::string& reason) const {
  const check::PointerHistory history = history_of(address);
  if (history.kind != check::PointerHistory::Kind::freed)
    throw device::CudaError(cudaErrorInvalidValue, reason);
  throw CallFailure(cudaErrorInvalidValue, "its memory has been freed", model::Cause::freed_before,
                    {}, {{"freed", history.freed, model::HostPlace::Role::last_location}});
}

void Memory::fail_for_host_side(Address address, std::string_view role) {
  const std::string reason = fmt::format(
      "the {} is not device memory{}", role,
      is_host_address(address) ? ", but the host's" : ": no allocation gave that pointer");
  if (variable_stand_ins.contains(address))
    throw CallFailure(cudaErrorInvalidValue, reason, model::Cause::copy_to_symbol_missing);
  if (const auto room = host_buffers_.room_at(address);
      room && room->bytes == sizeof(void*) && find(pointer_at(address)) != nullptr)
    throw CallFailure(cudaErrorInvalidValue, reason, model::Cause::address_of_device_pointer);
  fail_for_pointer(address, reason);
}

/// Where the pointers go against the direction, the device's side tells which of them is meant:
/// results are waiting there, or nothing has been written yet.
void Memory::check_direction(Address to, Address from, cudaMemcpyKind direction) {
  const bool says_upload = direction == cudaMemcpyHostToDevice;
  if (!says_upload && direction != cudaMemcpyDeviceToHost) return;
  const Address said_device = says_upload ? to : from;
  const Allocation* device = find(says_upload ? from : to);
  if (device == nullptr || !device->on_device() || find(said_device) != nullptr ||
      history_of(said_device).kind != check::PointerHistory::Kind::on_host)
    return;
  const std::string reason = fmt::format(
      "its direction is `{}`, but the source is {} memory and the destination {}",
      says_upload ? "cudaMemcpyHostToDevice" : "cudaMemcpyDeviceToHost",
      says_upload ? "the device's" : "the host's", says_upload ? "the host's" : "the device's");
  const check::Usage* usage = usage_at(device->start);
  const bool has_results = usage != nullptr && usage->last_writer;
  if (!has_results && (usage == nullptr || usage->last_launch || usage->set.bytes() != 0))
    throw device::CudaError(cudaErrorInvalidValue, reason);
  throw CallFailure(
      cudaErrorInvalidValue, reason,
      has_results == says_upload ? model::Cause::wrong_direction : model::Cause::pointers_swapped,
      {{"way", has_results ? "from" : "to"},
       {"direction", has_results ? "cudaMemcpyDeviceToHost" : "cudaMemcpyHostToDevice"}});
}

void Memory::check_leaks() {
  constexpr std::uint64_t fewest = 10;
  std::map<model::HostStack, std::pair<std::uint64_t, std::uint64_t>> by_call;
  for (const auto& [start, allocation] : allocations_) {
    if (allocation.call.empty()) continue;
    ++by_call[allocation.call].first;
    by_call[allocation.call].second += allocation.size;
  }
  for (const auto& [call, left] : by_call) {
    if (left.first < fewest) continue;
    model::Finding finding = check::finding_at(call, model::Cause::leak,
                                               {{"allocations", counted(left.first, "allocation")},
                                                {"size", counted(left.second, "byte")}});
    finding.count = left.first;
    reporter_.add(std::move(finding));
  }
}

}  // namespace smemlab::runtime
