#include "runtime/process/signals.h"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "runtime/core/frames.h"
#include "runtime/process/start.h"

namespace smemlab::runtime {
namespace {

constexpr std::size_t handler_stack_size = std::size_t{256} << 10;

/// What a handler needs, and could not safely find out for itself.
struct Surroundings {
  pid_t process = getpid();
  Address stack_bottom = 0;  ///< of the main thread
};

const Surroundings& surroundings() {
  static const Surroundings found = [] {
    pthread_attr_t attributes;
    void* bottom = nullptr;
    std::size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
      pthread_attr_getstack(&attributes, &bottom, &size);
      pthread_attr_destroy(&attributes);
    }
    return Surroundings{.stack_bottom = address_of(bottom)};
  }();
  return found;
}

bool is_on_device(Address address) {
  const Allocation* allocation = session().memory.find(address);
  return allocation != nullptr && allocation->on_device();
}

/// The processor does not name an address beyond its 47 bits, where the simulator's memory lies,
/// but a register still holds it.
bool used_device_memory(const siginfo_t& details, const ucontext_t& context) {
  if (details.si_code != SI_KERNEL) return is_on_device(address_of(details.si_addr));
  std::array<Address, 16> registers{};
  std::memcpy(registers.data(), &context.uc_mcontext, sizeof registers);
  return std::ranges::any_of(registers, is_on_device);
}

std::string_view describe(int signal, const siginfo_t& details, const ucontext_t& context) {
  if (signal == SIGABRT) return "the host program aborted";
  if (signal == SIGFPE) return "the host program crashed: it divided an integer by zero";
  if (signal == SIGTRAP) return "the host program reached a breakpoint";
  if (signal == SIGILL) return "the host program crashed: it ran an illegal instruction";
  if (used_device_memory(details, context)) {
    return "the host program crashed: it used a pointer to device memory, which only kernels and "
           "`cudaMemcpy` can reach";
  }
  constexpr Address null_reach = Address{1} << 16;
  constexpr Address stack_reach = Address{1} << 30;
  const Address address = address_of(details.si_addr);
  if (address < null_reach) return "the host program crashed: it used a null or invalid pointer";
  if (surroundings().stack_bottom + null_reach - address < stack_reach) {
    return "the host program crashed: its stack overflowed, from a large local array or endless "
           "recursion";
  }
  return "the host program crashed: it used memory that is not its own (segmentation fault)";
}

void report(Notice::Kind kind, std::string_view text) {
  Reporter& reporter = session().reporter;
  reporter.finish_from_signal();
  fflush_unlocked(stdout);
  // A damaged stack can make the walk fault, so the news goes out before it and again after it.
  reporter.send(make_notice(kind, text));
  reporter.send(make_notice(kind, text, current_frames()));
}

void on_crash(int signal, siginfo_t* details, void* context) {
  HostWatch& watch = session().watch;
  auto& registers = *static_cast<ucontext_t*>(context);
  const int error = errno;
  if ((signal == SIGTRAP && watch.on_step(registers)) ||
      (signal == SIGSEGV && details->si_code == SEGV_ACCERR &&
       session().launching != std::this_thread::get_id() &&
       watch.on_fault(address_of(details->si_addr), registers))) {
    errno = error;
    return;
  }
  std::signal(signal, SIG_DFL);
  if (getpid() == surroundings().process) {
    if (session().launching == std::this_thread::get_id()) {
      report(Notice::Kind::not_done,
             "smemlab crashed while it ran a kernel: either the host "
             "program had overwritten memory, or this is a bug in smemlab");
    } else {
      report(Notice::Kind::crashed, describe(signal, *details, registers));
    }
  }
  std::raise(signal);
}

void on_time_up(int signal, siginfo_t* /*details*/, void* /*context*/) {
  // A device has the deadline too, and knows where in the kernel it stands.
  if (session().launching != std::thread::id{}) return;
  report(Notice::Kind::interrupted, "");
  _exit(128 + signal);
}

void handle(int signal, void (*handler)(int, siginfo_t*, void*), int flags) {
  struct sigaction action{};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | flags;
  sigaddset(&action.sa_mask, SIGXCPU);
  sigaction(signal, &action, nullptr);
}

}  // namespace

void handle_signals() {
  surroundings();
  current_frames();
  const stack_t stack{.ss_sp = new char[handler_stack_size], .ss_size = handler_stack_size};
  sigaltstack(&stack, nullptr);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP}) {
    handle(signal, on_crash, 0);
  }
  handle(SIGXCPU, on_time_up, SA_RESTART);
}

}  // namespace smemlab::runtime
