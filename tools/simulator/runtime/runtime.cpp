#include "runtime/runtime.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "checks/wording.hpp"
#include "ptx/lexer.hpp"
#include "report/stream.hpp"
#include "runtime/capture.hpp"
#include "runtime/control.hpp"
#include "runtime/host_signals.hpp"

namespace sim {
namespace {

constexpr double default_host_seconds = 60;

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

void end_of_program(int status, void* /*unused*/) {
  Runtime& runtime = Runtime::get();
  const std::lock_guard lock(runtime.mutex);
  limit_host_time(0);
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
}

/// A program that never calls CUDA can still crash or loop.
[[gnu::constructor]] void start_at_load() { Runtime::get(); }

}  // namespace

Runtime& Runtime::get() {
  static auto* runtime = new Runtime;
  return *runtime;
}

Runtime::Runtime() : findings(device, host_calls, std::getenv("WORKBOOK_SIM_REPORT")) {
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
  catch_host_signals();
  limit_host_time(setting("WORKBOOK_SIM_SECONDS").value_or(default_host_seconds));
  on_exit(end_of_program, nullptr);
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
  findings.flush();
  device.show_printed();
  std::fflush(stdout);
  _exit(stopped_status);
}

void Runtime::stop_unsupported(const std::string& what) {
  report("unsupported", explain_unsupported(what));
  stop();
}

void Runtime::wait_for(const Clock& work) {
  work_log.add_wait(work);
  let_host_see(work);
}

void Runtime::call_back(const Operation& operation, const std::function<void()>& function) {
  work_log.add(operation, Step::Kind::other);
  const Clock before = device.timeline.host();
  let_host_see(operation.after);
  function();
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

void stop_at_missing_call(const char* name) {
  Runtime& runtime = Runtime::get();
  const std::lock_guard lock(runtime.mutex);
  runtime.launching_call = 0;
  runtime.stop_unsupported(fmt::format("the runtime call `{}`", name));
}

cudaError_t& last_error() {
  thread_local cudaError_t error = cudaSuccess;
  return error;
}

cudaError_t run_api_call(void (*body)(Runtime&, const void*), const void* closure) {
  Runtime& runtime = Runtime::get();
  const std::lock_guard lock(runtime.mutex);
  stop_if_out_of_time();
  runtime.launching_call = 0;
  if (runtime.is_fault_known) return last_error() = runtime.kernel_fault;
  try {
    body(runtime, closure);
    runtime.report_memory_in_use();
    return cudaSuccess;
  } catch (const ApiError& error) {
    return last_error() = error.status;
  } catch (const Unsupported& problem) {
    runtime.stop_unsupported(problem.what());
  } catch (const ptx::ParseError& error) {
    runtime.stop_unsupported(fmt::format("this file's device code ({})", error.what()));
  } catch (const std::bad_alloc&) {
    runtime.stop_unsupported("a program this large, for want of memory on this machine");
  }
}

}  // namespace sim
