#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "grader/worker/backend.hpp"
#include "server/control.hpp"
#include "server/host_process.hpp"

namespace harness::backend {

cudaError_t start(const char* module_path) {
  const auto host =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("workbook_host");
  sim::start_program({host, module_path}, sim::Trust::none);
  on_exit([](int status, void* /*unused*/) { sim::end_both(sim::Context::current(), status); },
          nullptr);
  return cudaSuccess;
}

bool load(const char* /*module_path*/) { return sim::run_job({}) == 0; }

cudaError_t call(const std::vector<std::uint64_t>& arguments) {
  return static_cast<cudaError_t>(sim::run_job(arguments));
}

void* allocate_on_host(std::size_t bytes, std::size_t margin) {
  return sim::pointer_to(sim::program_under_test().allocate(bytes, margin));
}

void free_on_host(void* start) { sim::program_under_test().release(sim::address_of(start)); }

cudaError_t copy(const Allocation& allocation, void* to, const void* from, std::size_t bytes,
                 cudaMemcpyKind direction) {
  if (!allocation.on_host) return sim::copy_own_memory(to, from, bytes, direction);
  if (direction == cudaMemcpyHostToDevice) {
    sim::program_under_test().write(sim::address_of(to), from, bytes);
  } else {
    sim::program_under_test().read(sim::address_of(from), to, bytes);
  }
  return cudaSuccess;
}

// The simulator checks every access itself, to the byte.
std::size_t guard_bytes() { return 0; }

void name(const void* device, const Allocation& allocation) {
  sim::name_buffer(device, allocation.name.c_str(), allocation.elements.c_str(),
                   allocation.element_bytes);
  sim::describe_for_samples(
      device, {.is_input = !allocation.is_garbage,
               .is_output = allocation.is_output,
               .filling = static_cast<std::uint32_t>(allocation.filling.value_or(0)),
               .bytes_to_write = allocation.is_garbage ? allocation.vast_bytes : 0,
               // Some cells, such as the last of a scan, may not matter.
               .bytes_to_read = allocation.is_garbage ? 0 : allocation.vast_bytes / 2});
}

void mark_unset(const void* device) { sim::mark_unset(device); }

void before_call(const Request& request) {
  static_assert(static_cast<sim::HostView::Mode>(HostView::inputs_replayed) ==
                sim::HostView::Mode::inputs_replayed);
  if (!request.questioned.empty()) sim::log_writers(request.follows_non_finite);
  sim::begin_scope({.instructions = request.instructions,
                    .stalled_instructions = request.stalled_instructions,
                    .host_seconds = request.host_seconds,
                    .logs_steps = request.needs_steps,
                    .host_view = static_cast<sim::HostView::Mode>(request.host_view),
                    .swapped_loads = request.swapped_loads,
                    .swapped_stores = request.swapped_stores});
}

void after_call() {
  sim::end_scope();
  sim::program_under_test().settle();  // What kernels printed is on its way.
}

void report_writer(const void* address) { sim::report_writer(address); }

int probe() {
  std::puts("80");
  return 0;
}

}  // namespace harness::backend
