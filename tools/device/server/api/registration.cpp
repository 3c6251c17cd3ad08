// The device code that a program registers as it starts.
#include "server/runtime.hpp"

namespace sim {

std::uint64_t register_module(HostText ptx) {
  Runtime& runtime = Runtime::get();
  return runtime.modules.add(text_of(runtime, ptx));
}

cudaError_t register_kernel(std::uint64_t module, const void* host_function, HostText name) {
  return api_call([&](Runtime& runtime) {
    runtime.modules.add_kernel(module, host_function, text_of(runtime, name));
  });
}

cudaError_t register_variable(std::uint64_t module, const void* host_variable, HostText name) {
  return api_call([&](Runtime& runtime) {
    runtime.modules.add_variable(module, host_variable, text_of(runtime, name));
  });
}

cudaError_t register_managed_variable(std::uint64_t module, void** host_pointer, HostText name) {
  return api_call([&](Runtime& runtime) {
    const std::string text = text_of(runtime, name);
    const Allocation* variable =
        runtime.modules.program_of(runtime.modules.numbered(module)).variable(text);
    if (variable == nullptr) throw Unsupported("the managed variable " + text);
    give(host_pointer, pointer_to(variable->address));
  });
}

}  // namespace sim
