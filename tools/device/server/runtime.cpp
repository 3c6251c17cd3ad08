#include "server/runtime.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "checks/wording.hpp"
#include "ptx/lexer.hpp"
#include "report/stream.hpp"
#include "server/capture.hpp"
#include "server/control.hpp"
#include "server/dispatch.hpp"
#include "server/host_process.hpp"
#include "server/host_time.hpp"

namespace sim {
namespace {

constexpr double default_host_seconds = 60;
constexpr unsigned seconds_to_report = 60;

std::optional<double> setting(const char* name) {
  const char* text = std::getenv(name);
  if (text == nullptr || *text == '\0') return std::nullopt;
  char* end = nullptr;
  const double value = std::strtod(text, &end);
  if (*end == '\0' && value >= 0) return std::min(value, 1e12);
  std::fputs(
      fmt::format("{} is \"{}\", which the simulator cannot use. Set it to a number, 0 or more.\n",
                  name, text)
          .c_str(),
      stderr);
  _exit(2);
}

void report_early_timings(Runtime& runtime) {
  for (Event& event : runtime.streams.events()) report_early_timing(runtime, event);
}

/// Mistakes that are certain only when the code has ended.
class LooseEnds : public Observer {
 public:
  LooseEnds(CheckContext /*context*/, Runtime* runtime) : runtime_(*runtime) {}

  void on_scope_end() override {
    report_early_timings(runtime_);
    report_open_captures(runtime_);
  }

 private:
  Runtime& runtime_;
};

int report_descriptor() {
  const int descriptor = static_cast<int>(setting("WORKBOOK_SIM_REPORT").value_or(-1));
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  return descriptor;
}

// It allocates, which is not safe in general. If a damaged heap hangs it, the alarm ends it.
void on_own_crash(int signal) {
  alarm(seconds_to_report);
  Runtime::get().stop_unsupported(
      fmt::format("this program: it failed itself while running it ({})", strsignal(signal)));
}

}  // namespace

bool host_exits(int status) {
  Runtime& runtime = Runtime::get();
  if (!runtime.has_had_scope) limit_host_time(0);
  report_early_timings(runtime);
  // A program that gives up halfway has not forgotten to free anything.
  if (status == 0 && runtime.kernel_fault == cudaSuccess && !runtime.has_had_scope)
    runtime.device.tell<&Observer::on_scope_end>();
  runtime.findings.flush();
  if (!runtime.device.printed.empty()) {
    std::fputs(
        "note: a kernel's printf output was lost, as it can be on a GPU, because the program ended "
        "without waiting for it. Call cudaDeviceSynchronize() after the launch.\n",
        stderr);
  }
  return true;
}

Runtime& Runtime::get() {
  static auto* runtime = new Runtime;
  return *runtime;
}

Runtime::Runtime() : findings(device, host_calls, report_descriptor()) {
  const char* which_checks = std::getenv("WORKBOOK_SIM_CHECKS");
  Check loose_ends = make_subscribed<LooseEnds>(context(), this);
  checks_ =
      make_checks(context(), which_checks == nullptr || std::string_view(which_checks) != "basic");
  checks_.push_back(std::move(loose_ends));
  device.subscribe(work_log);
  device.is_reordered = setting("WORKBOOK_SIM_REORDER").value_or(0) != 0;
  if (const auto megabytes = setting("WORKBOOK_SIM_MEMORY_MB"))
    device.memory.capacity = static_cast<std::uint64_t>(*megabytes * (1 << 20));
  if (const auto instructions = setting("WORKBOOK_SIM_INSTRUCTIONS")) {
    device.instructions_per_block =
        *instructions == 0 ? Device::unlimited : static_cast<std::uint64_t>(*instructions);
  }
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
    std::signal(signal, on_own_crash);
  limit_host_time(setting("WORKBOOK_SIM_SECONDS").value_or(default_host_seconds));
}

void Runtime::report(std::string_view kind, Explanation explanation, Site other) {
  findings.on_host(kind, calling_site(), other, std::move(explanation));
}

void Runtime::refuse(cudaError_t status, std::string_view kind, Explanation explanation,
                     Site other) {
  report(kind, std::move(explanation), other);
  throw ApiError{status};
}

void Runtime::stop() {
  alarm(seconds_to_report);  // The program may no longer obey.
  findings.flush();
  host.print(std::exchange(device.printed, {}));
  host.settle();
  end_both(stopped_status);
}

void Runtime::stop_at(std::string_view kind, Explanation explanation, Site other) {
  alarm(seconds_to_report);
  launching_call = 0;
  report(kind, std::move(explanation), other);
  stop();
}

void Runtime::stop_unsupported(const std::string& what) {
  report("unsupported", explain_unsupported(what));
  stop();
}

void Runtime::wait_for(const Clock& work) {
  work_log.add_wait(work);
  let_host_see(work);
}

void Runtime::call_back(const Operation& operation, std::uint64_t function,
                        const std::array<std::uint64_t, 3>& arguments) {
  work_log.add(operation, Step::Kind::other);
  const Clock before = device.timeline.host();
  let_host_see(operation.after);
  host.call_function(function, arguments);
  device.timeline.set_host(before);
}

void Runtime::let_host_see(const Clock& work) {
  device.timeline.host_waits_for(work);
  device.tell<&Observer::on_host_wait>();
  device.show_printed();
  is_fault_known = kernel_fault != cudaSuccess;
  demand(!is_fault_known, kernel_fault);
}

void Runtime::release(Allocation& allocation) {
  device.tell<&Observer::on_free>(allocation);
  allocation.freed_by = launching_call != 0 ? launching_call : host_calls.capture();
  if (graphs.memory.contains(&allocation)) {
    allocation.is_freed = true;
  } else {
    device.memory.free(allocation);
  }
}

void Runtime::report_memory_in_use() {
  constexpr std::uint64_t step_mb = 64;
  const std::uint64_t used_mb = (device.memory.capacity - device.memory.available()) >> 20;
  if (used_mb < reported_mb_ + step_mb) return;
  reported_mb_ = used_mb;
  findings.write(encode_device_memory(used_mb));
}

std::string text_of(Runtime& runtime, HostText text) {
  constexpr std::uint64_t longest_text = 1U << 28;
  if (text.bytes > longest_text) stop_for_damage();
  std::string bytes(text.bytes, '\0');
  runtime.host.read(text.address, bytes.data(), bytes.size());
  return bytes;
}

cudaError_t run_api_call(void (*body)(Runtime&, const void*), const void* closure) {
  Runtime& runtime = Runtime::get();
  stop_if_out_of_time(runtime);
  runtime.launching_call = 0;
  if (runtime.is_fault_known) return runtime.kernel_fault;
  try {
    body(runtime, closure);
    runtime.report_memory_in_use();
    return cudaSuccess;
  } catch (const ApiError& error) {
    return error.status;
  } catch (const Unsupported& problem) {
    runtime.stop_unsupported(problem.what());
  } catch (const ptx::ParseError& error) {
    runtime.stop_unsupported(fmt::format("this file's device code ({})", error.what()));
  } catch (const std::bad_alloc&) {
    runtime.stop_unsupported("a program this large, for want of memory on this machine");
  }
}

}  // namespace sim
