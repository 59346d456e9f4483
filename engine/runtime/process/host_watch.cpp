#include "runtime/core/host_watch.h"

#include <sys/mman.h>

#include "runtime/core/frames.h"

namespace smemlab::runtime {
namespace {

// Of x86-64.
constexpr greg_t fault_was_write = 2;
constexpr greg_t trap_after_one_instruction = 0x100;

/// Each takes two signals. Past this many, the host has such a page to itself.
constexpr std::uint64_t most_steps = 100'000;

/// Null while no page is protected.
std::atomic<HostWatch*> armed_watch = nullptr;

void protect(const check::HostChecks::Busy& pages) {
  mprotect(reinterpret_cast<void*>(pages.start), pages.size,
           pages.readable ? PROT_READ : PROT_NONE);
}

void open_pages(std::uint64_t start, std::uint64_t size) {
  mprotect(reinterpret_cast<void*>(start), size, PROT_READ | PROT_WRITE);
}

}  // namespace

void HostWatch::lift() {
  if (armed_watch.exchange(nullptr) == nullptr) return;
  const std::scoped_lock lock(mutex_);
  for (const Busy& pages : std::exchange(protected_, {})) open_pages(pages.start, pages.size);
}

void HostWatch::arm() {
  lift();
  if (reporter_.host_checks() == nullptr) return;
  std::vector<Busy> busy = reporter_.host_checks()->busy_pages();
  if (busy.empty()) return;
  const std::scoped_lock lock(mutex_);
  protected_ = std::move(busy);
  armed_watch = this;
  std::ranges::for_each(protected_, protect);
}

std::vector<HostWatch::Busy> HostWatch::protected_among(std::uint64_t address, std::uint64_t size) {
  const std::scoped_lock lock(mutex_);
  std::vector<Busy> found;
  std::ranges::copy_if(protected_, std::back_inserter(found), [&](const Busy& pages) {
    return address < pages.start + pages.size && pages.start < address + size;
  });
  return found;
}

void HostWatch::look_at(std::uint64_t address, std::uint64_t size, bool writes) {
  if (reporter_.host_checks()->host_access(address, size, writes, current_stack())) arm();
}

bool HostWatch::on_fault(std::uint64_t address, ucontext_t& context) {
  if (reporter_.host_checks() == nullptr) return false;
  const std::scoped_lock lock(calls_);
  if (protected_among(address, 1).empty()) {
    // Another thread's call may have lifted the watch since the fault. Then one more try succeeds.
    thread_local std::uint64_t tried = 0;
    const check::Region* region = reporter_.host_checks()->regions().around(address);
    return region != nullptr && region->kind > model::Allocation::Kind::symbol &&
           std::exchange(tried, address) != address;
  }
  look_at(address, 1, (context.uc_mcontext.gregs[REG_ERR] & fault_was_write) != 0);
  if (protected_among(address, 1).empty()) return true;
  // These bytes are free, and others in their page are not.
  open_pages(address / check::page_size * check::page_size, check::page_size);
  if (++steps_ <= most_steps) {
    context.uc_mcontext.gregs[REG_EFL] |= trap_after_one_instruction;
  } else {
    reporter_.observer().leave_unchecked(
        "some of the host's accesses beside bytes that the device was using");
  }
  return true;
}

bool HostWatch::on_step(ucontext_t& context) {
  greg_t& flags = context.uc_mcontext.gregs[REG_EFL];
  if ((flags & trap_after_one_instruction) == 0) return false;
  flags &= ~trap_after_one_instruction;
  const std::scoped_lock lock(calls_, mutex_);
  std::ranges::for_each(protected_, protect);
  return true;
}

void HostWatch::before_system_call(const void* buffer, std::size_t size, bool writes) {
  HostWatch* watch = armed_watch;
  const auto address = reinterpret_cast<std::uint64_t>(buffer);
  if (watch == nullptr || size == 0 || watch->protected_among(address, size).empty()) return;
  const std::scoped_lock lock(watch->calls_);
  watch->look_at(address, size, writes);
  for (const Busy& pages : watch->protected_among(address, size))
    open_pages(pages.start, pages.size);
}

}  // namespace smemlab::runtime
