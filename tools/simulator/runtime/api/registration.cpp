// The calls that nvcc's generated code makes: at start-up, and for `<<<...>>>`.
#include <vector>

#include "runtime/launch.hpp"

using namespace sim;

namespace {

Modules::Module& module_of(void** handle) { return *reinterpret_cast<Modules::Module*>(handle); }

/// The arguments of a launch may themselves launch kernels, so configurations form a stack.
std::vector<LaunchRequest>& configurations() {
  thread_local auto* stack = new std::vector<LaunchRequest>;
  return *stack;
}

/// The stub that launches a kernel carries the line of its definition, and the launch's own line
/// is known only where the configuration is pushed.
thread_local HostCall configured_by = 0;

}  // namespace

extern "C" {

void** __cudaRegisterFatBinary(void* fat_binary) {
  return reinterpret_cast<void**>(&Runtime::get().modules.add(fat_binary));
}
void __cudaRegisterFatBinaryEnd(void** /*handle*/) {}
void __cudaUnregisterFatBinary(void** /*handle*/) {}
char __cudaInitModule(void** /*handle*/) { return 1; }

void __cudaRegisterFunction(void** handle, const char* host_function, char* /*device_function*/,
                            const char* name, int /*thread_limit*/, uint3* /*thread*/,
                            uint3* /*block*/, dim3* /*threads*/, dim3* /*blocks*/,
                            int* /*warp_size*/) {
  Runtime::get().modules.add_kernel(module_of(handle), host_function, name);
}

void __cudaRegisterVar(void** handle, char* host_variable, char* /*device_address*/,
                       const char* name, int /*is_extern*/, size_t /*bytes*/, int /*is_constant*/,
                       int /*is_global*/) {
  Runtime::get().modules.add_variable(module_of(handle), host_variable, name);
}

void __cudaRegisterManagedVar(void** handle, void** host_pointer, char* /*device_address*/,
                              const char* name, int /*is_extern*/, size_t /*bytes*/,
                              int /*is_constant*/, int /*is_global*/) {
  api_call([&](Runtime& runtime) {
    const Allocation* variable = runtime.modules.program_of(module_of(handle)).variable(name);
    if (variable == nullptr) throw Unsupported(std::string("the managed variable ") + name);
    *host_pointer = pointer_to(variable->address);
  });
}

unsigned __cudaPushCallConfiguration(dim3 blocks, dim3 threads, size_t shared_bytes,
                                     cudaStream_t stream) {
  Runtime& runtime = Runtime::get();
  const std::lock_guard lock(runtime.mutex);
  configurations().push_back({nullptr, blocks, threads, nullptr, shared_bytes, stream, false,
                              runtime.host_calls.capture()});
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* blocks, dim3* threads, size_t* shared_bytes,
                                       void* stream) {
  if (configurations().empty()) return last_error() = cudaErrorMissingConfiguration;
  const LaunchRequest request = configurations().back();
  configurations().pop_back();
  *blocks = request.blocks;
  *threads = request.threads;
  *shared_bytes = request.shared_bytes;
  *static_cast<cudaStream_t*>(stream) = request.stream;
  configured_by = request.call;
  return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void* function, dim3 blocks, dim3 threads, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
  const LaunchRequest request{function,     blocks, threads, arguments,
                              shared_bytes, stream, false,   configured_by};
  configured_by = 0;
  return api_call([&](Runtime& runtime) { launch(runtime, request); });
}

cudaError_t __cudaGetKernel(cudaKernel_t* kernel, const void* function) {
  *kernel = static_cast<cudaKernel_t>(pointer_to(address_of(function)));
  return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(cudaKernel_t kernel, dim3 blocks, dim3 threads, void** arguments,
                               size_t shared_bytes, cudaStream_t stream) {
  return cudaLaunchKernel(kernel, blocks, threads, arguments, shared_bytes, stream);
}

}  // extern "C"
