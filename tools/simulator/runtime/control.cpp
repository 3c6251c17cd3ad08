#include "runtime/control.hpp"

#include "report/stream.hpp"
#include "runtime/host_extents.hpp"
#include "runtime/host_signals.hpp"
#include "runtime/runtime.hpp"

namespace sim {
namespace {

WriterLog& writer_log(Runtime& runtime) {
  if (!runtime.writer_log) runtime.device.subscribe(runtime.writer_log.emplace(runtime.context()));
  return *runtime.writer_log;
}

}  // namespace

void name_buffer(const void* device, const char* name, const char* elements,
                 std::size_t element_bytes) {
  api_call([&](Runtime& runtime) {
    if (Allocation* allocation = runtime.device.memory.near(address_of(device)))
      allocation->label = {name, elements, element_bytes};
  });
}

void bound_host_buffer(const void* host, std::size_t bytes) {
  list_inner_block(address_of(host), bytes);
}

void mark_unset(const void* device) {
  api_call([&](Runtime& runtime) {
    Allocation* allocation = runtime.device.memory.near(address_of(device));
    if (allocation != nullptr && !allocation->is_freed)
      runtime.device.tell<&Observer::on_content_dropped>(*allocation);
  });
}

void begin_scope(std::uint64_t instructions, double host_seconds, bool logs_steps) {
  Runtime& runtime = Runtime::get();
  const std::lock_guard lock(runtime.mutex);
  Device& device = runtime.device;
  runtime.has_had_scope = true;
  runtime.work_log.is_wanted = logs_steps;
  runtime.host_calls.is_between_scopes = false;
  runtime.findings.forget();
  // What the host program queued to set things up is not the tested code's to wait for.
  device.timeline.host_waits_for(device.timeline.all_work());
  device.tell<&Observer::on_host_wait>();

  device.last_allowed_instruction = device.instructions + std::min(instructions, Device::unlimited);
  device.tell<&Observer::on_scope_begin>();
  limit_host_time(host_seconds);
}

void end_scope() {
  Runtime& runtime = Runtime::get();
  const std::lock_guard lock(runtime.mutex);
  limit_host_time(0);
  runtime.device.last_allowed_instruction = Device::unlimited;
  if (api_call([](Runtime& waiting) { waiting.wait_for_device(); }) == cudaSuccess)
    runtime.device.tell<&Observer::on_scope_end>();
  runtime.host_calls.is_between_scopes = true;
  runtime.findings.forget();
}

void log_writers() {
  api_call([](Runtime& runtime) { writer_log(runtime); });
}

void report_writer(const void* address) {
  api_call([&](Runtime& runtime) {
    runtime.findings.write(encode_writer(writer_log(runtime).writer_of(address_of(address))));
  });
}

}  // namespace sim
