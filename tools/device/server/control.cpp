#include "server/control.hpp"

#include "report/stream.hpp"
#include "server/host_process.hpp"
#include "server/host_time.hpp"
#include "server/runtime.hpp"

namespace sim {
namespace {

WriterLog& writer_log(Runtime& runtime) {
  if (!runtime.writer_log) runtime.device.subscribe(runtime.writer_log.emplace(runtime.context()));
  return *runtime.writer_log;
}

}  // namespace

void start_program(std::vector<std::string> command, Trust trust) {
  RemoteHost& host = program_under_test();
  host.connect(start_host_process(std::move(command), trust));
  host.serve();
}

std::uint64_t run_job(std::span<const std::uint64_t> arguments) {
  RemoteHost& host = program_under_test();
  const std::uint64_t address = host.allocate(arguments.size_bytes());
  host.write(address, arguments.data(), arguments.size_bytes());
  host.give_job(address);
  const std::uint64_t outcome = host.serve();
  host.release(address);
  return outcome;
}

RemoteHost& program_under_test() { return Runtime::get().host; }

cudaError_t copy_own_memory(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  RemoteHost& host = program_under_test();
  host.uses_own_memory = true;
  const cudaError_t status = cudaMemcpy(to, from, bytes, kind);
  host.uses_own_memory = false;
  return status;
}

void name_buffer(const void* device, const char* name, const char* elements,
                 std::size_t element_bytes) {
  api_call([&](Runtime& runtime) {
    if (Allocation* allocation = runtime.device.memory.near(address_of(device)))
      allocation->label = {name, elements, element_bytes};
  });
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
  Device& device = runtime.device;
  runtime.has_had_scope = true;
  runtime.work_log.is_wanted = logs_steps;
  runtime.launches_in_scope = 0;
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
  limit_host_time(0);
  runtime.device.last_allowed_instruction = Device::unlimited;
  if (api_call([](Runtime& waiting) { waiting.wait_for_device(); }) == cudaSuccess)
    runtime.device.tell<&Observer::on_scope_end>();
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
