#include "runtime/host_signals.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>

#include "checks/wording.hpp"
#include "runtime/runtime.hpp"

// These handlers allocate, which is not safe in general. The process is ending, or was stopped in
// the student's own code; if a damaged heap hangs a handler, the alarm ends it.
namespace sim {
namespace {

constexpr long tick_microseconds = 20'000;
constexpr long most_overdue_ticks = 100;
constexpr unsigned seconds_to_report = 60;
constexpr std::size_t signal_stack_bytes = 1U << 20;

std::atomic<bool> is_kernel_running;
std::atomic<long> ticks_left{1};
double allowed_seconds = 0;

std::uintptr_t interrupted_instruction(void* context) {
  const mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
#ifdef __aarch64__
  return machine.pc;
#else
  return machine.gregs[REG_RIP];
#endif
}

/// Makes the processor trap after one more instruction, or not. Returns whether it was set to.
bool set_stepping([[maybe_unused]] void* context, [[maybe_unused]] bool steps) {
#ifdef __x86_64__
  constexpr greg_t trap_flag = 0x100;
  greg_t& flags = static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_EFL];
  const bool was_stepping = (flags & trap_flag) != 0;
  flags = steps ? flags | trap_flag : flags & ~trap_flag;
  return was_stepping;
#else
  return false;
#endif
}

[[noreturn]] void stop_at(HostCall call, std::string_view kind, Explanation explanation,
                          Site other = no_site) {
  Runtime& runtime = Runtime::get();
  limit_host_time(0);
  alarm(seconds_to_report);
  runtime.findings.on_host(kind, runtime.host_calls.site_of(call), other, std::move(explanation));
  runtime.stop();
}

[[noreturn]] void stop_for_time(HostCall call) {
  stop_at(call, "timeout",
          {"host code does not end",
           fmt::format("Host code was still here after {:.3g} seconds of processor time.",
                       allowed_seconds),
           "Check that the loop's variable moves towards its end."});
}

[[noreturn]] void stop_for_cuda_memory(Runtime& runtime, HostCall call,
                                       const Allocation& allocation, std::uint64_t address) {
  const ArrayWords array = words_for(runtime.context(), allocation);
  const auto offset = static_cast<std::int64_t>(address - allocation.address);
  if (!allocation.is_host_visible()) {
    stop_at(call, "device-pointer",
            {"device pointer on the host",
             fmt::format("Host code used byte {} of {}, which is in device memory.", offset,
                         array.name()),
             "The host cannot follow a pointer from cudaMalloc: move the data with cudaMemcpy, and "
             "release it with cudaFree."});
  }
  if (allocation.is_freed) {
    stop_at(call, "use-after-free",
            {"use after free", fmt::format("Host code used {} after it was freed.", array.name()),
             "Free a buffer only after its last use."},
            runtime.host_calls.site_of(allocation.freed_by));
  }
  stop_at(call, "out-of-bounds",
          {"out-of-bounds access on the host",
           fmt::format("Host code used byte {} of {}, which holds {}.", offset, array.name(),
                       array.capacity()),
           "Check the index, and that the size was given in bytes."});
}

Explanation explain_crash(int signal) {
  switch (signal) {
    case SIGFPE:
      return {"host crash", "Host code divided an integer by zero.",
              "Check the divisor: a block size, perhaps."};
    case SIGABRT:
      return {
          "host abort", "Host code called abort.",
          "That is how a failed assert, an uncaught exception or a damaged heap ends a program."};
    case SIGILL:
    case SIGTRAP:
      return {"host crash", "Host code ran into a trap.",
              "Check that every function with a result returns one."};
    default:
      return {"host crash", "Host code used memory that it does not have (a segmentation fault).",
              "Look for a null or unset pointer, an index far out of range, an endless recursion, "
              "or an array too large for the stack."};
  }
}

void on_crash(int signal, siginfo_t* info, void* context) {
  const int saved_errno = errno;
  Runtime& runtime = Runtime::get();
  const std::lock_guard lock(runtime.mutex);
  if (signal == SIGTRAP && set_stepping(context, false)) {
    runtime.device.tell<&Observer::on_host_step>();
    errno = saved_errno;
    return;
  }
  const HostCall call = runtime.host_calls.capture(interrupted_instruction(context));
  if (is_kernel_running) {
    stop_at(call, "unsupported",
            explain_unsupported(fmt::format("this kernel: it failed itself while running it ({})",
                                            strsignal(signal))));
  }
  if (signal == SIGSEGV) {
    const std::uint64_t address = address_of(info->si_addr);
    for (Observer* observer : runtime.device.subscribers<&Observer::on_host_fault>()) {
      const HostFault answer = observer->on_host_fault(address, call);
      if (answer == HostFault::fatal) continue;
      if (answer == HostFault::step) set_stepping(context, true);
      errno = saved_errno;
      return;
    }
    if (const Allocation* allocation = runtime.device.memory.near(address))
      stop_for_cuda_memory(runtime, call, *allocation, address);
  }
  stop_at(call, "crash", explain_crash(signal));
}

bool is_in_library(std::uintptr_t instruction) {
  Dl_info info{};
  if (dladdr(pointer_to(instruction), &info) == 0 || info.dli_fname == nullptr) return false;
  return std::strstr(info.dli_fname, "/libc.so") != nullptr ||
         std::strstr(info.dli_fname, "/libworkbook_sim") != nullptr ||
         std::strstr(info.dli_fname, "/libgcc") != nullptr ||
         std::strstr(info.dli_fname, "/libstdc++") != nullptr;
}

/// Sampling leaves kernels out of the count without a system call for every launch.
void on_tick(int /*signal*/, siginfo_t* /*info*/, void* context) {
  if (is_kernel_running || allowed_seconds == 0 || --ticks_left > 0) return;
  const std::uintptr_t instruction = interrupted_instruction(context);
  // In the middle of malloc or of an API call nothing can be done safely, so try again soon.
  if (ticks_left > -most_overdue_ticks && is_in_library(instruction)) return;
  stop_for_time(Runtime::get().host_calls.capture(instruction));
}

void handle(int signal, void (*handler)(int, siginfo_t*, void*)) {
  struct sigaction action{};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
  sigemptyset(&action.sa_mask);
  sigaddset(&action.sa_mask, SIGPROF);
  sigaction(signal, &action, nullptr);
}

}  // namespace

void catch_host_signals() {
  // A stack of their own, so that an overflow of the program's can be reported.
  static std::array<char, signal_stack_bytes> signal_stack;
  const stack_t stack{signal_stack.data(), 0, signal_stack.size()};
  sigaltstack(&stack, nullptr);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT})
    handle(signal, on_crash);
  handle(SIGPROF, on_tick);
}

void limit_host_time(double seconds) {
  allowed_seconds = seconds;
  ticks_left = static_cast<long>(seconds * 1e6 / tick_microseconds) + 1;
  const timeval period{0, seconds > 0 ? tick_microseconds : 0};
  const itimerval timer{period, period};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

void stop_if_out_of_time() {
  if (ticks_left <= 0) stop_for_time(Runtime::get().host_calls.capture());
}

RunningKernel::RunningKernel() { is_kernel_running = true; }
RunningKernel::~RunningKernel() { is_kernel_running = false; }

}  // namespace sim
