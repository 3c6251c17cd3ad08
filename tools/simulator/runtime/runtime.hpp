/// @file
/// The state behind the CUDA runtime API, and the frame that every call of it runs in.
#pragma once

#include <cuda_runtime_api.h>

#include <functional>
#include <mutex>
#include <optional>

#include "checks/checks.hpp"
#include "checks/counters/writer_log.hpp"
#include "runtime/graphs.hpp"
#include "runtime/modules.hpp"
#include "runtime/streams.hpp"
#include "runtime/work_log.hpp"

namespace sim {

/// Ends an API call with this status.
struct ApiError {
  cudaError_t status;
};

class Runtime {
 public:
  /// Made when the library is loaded and never destroyed, since programs call it as they exit.
  static Runtime& get();

  [[nodiscard]] CheckContext context() { return {device, host_calls, findings}; }
  Site calling_site() {
    return host_calls.site_of(launching_call != 0 ? launching_call : host_calls.capture());
  }

  /// Reports a mistake in the present call.
  void report(std::string_view kind, Explanation explanation, Site other = no_site);
  /// Reports it, and fails the call.
  [[noreturn]] void refuse(cudaError_t status, std::string_view kind, Explanation explanation,
                           Site other = no_site);
  /// Writes what is still to be written, and ends the process.
  [[noreturn]] void stop();
  [[noreturn]] void stop_unsupported(const std::string& what);

  /// The host waits for `work`. This is when a kernel's output appears and its fault comes to
  /// light.
  void wait_for(const Clock& work);
  void wait_for_device() { wait_for(Clock(device.timeline.all_work())); }
  /// A host function may use what came before it in its stream; the rest of the host still may not.
  void call_back(const Operation& operation, const std::function<void()>& function);
  void release(Allocation& allocation);
  /// So that the host's memory is not charged with the device's, which lies in the same process.
  void report_memory_in_use();

  std::recursive_mutex mutex;
  Device device;
  HostCalls host_calls{device.sites};
  Findings findings;
  Modules modules{device};
  Streams streams{device.timeline};
  Graphs graphs;
  WorkLog work_log{context()};
  std::optional<WriterLog> writer_log;  ///< Only once it is asked for, since it is slow.

  /// A kernel has faulted. From the next wait on, every call fails with it.
  cudaError_t kernel_fault = cudaSuccess;
  bool is_fault_known = false;
  bool has_had_scope = false;
  bool has_been_timed = false;
  /// What to blame in place of the present call: the `<<<...>>>` behind a stub, or the call that
  /// made the graph node that is running.
  HostCall launching_call = 0;

 private:
  Runtime();
  void let_host_see(const Clock& work);

  std::vector<Check> checks_;
  std::uint64_t reported_mb_ = 0;
};

[[noreturn]] void stop_at_missing_call(const char* name);
cudaError_t& last_error();
cudaError_t run_api_call(void (*body)(Runtime&, const void*), const void* closure);

/// Runs `body(runtime)` under the lock, and turns what it throws into a status.
template <class Body>
cudaError_t api_call(const Body& body) {
  return run_api_call(
      [](Runtime& runtime, const void* closure) { (*static_cast<const Body*>(closure))(runtime); },
      &body);
}

inline void demand(bool holds, cudaError_t otherwise = cudaErrorInvalidValue) {
  if (!holds) throw ApiError{otherwise};
}

/// Stores a call's result.
template <class T, class Value>
void give(T* out, const Value& value) {
  demand(out != nullptr);
  *out = static_cast<T>(value);
}

inline std::uint64_t address_of(const void* pointer) {
  return reinterpret_cast<std::uint64_t>(pointer);
}
inline void* pointer_to(std::uint64_t address) { return reinterpret_cast<void*>(address); }

}  // namespace sim
