#include "checks/host_pointers.hpp"

#include <fmt/format.h>

#include <cstring>

#include "engine/program.hpp"

namespace sim {
namespace {

/// The parameter that points at `address` or most closely below it, or null.
const Array* parameter_behind(const Kernel& kernel, std::uint64_t address) {
  std::uint64_t nearest = 1U << 20;
  const Array* found = nullptr;
  for (const Array& parameter : kernel.parameters) {
    std::uint64_t pointer = 0;
    if (parameter.bytes != sizeof pointer) continue;
    std::memcpy(&pointer, kernel.parameter_memory->data + parameter.offset, sizeof pointer);
    if (address - pointer >= nearest) continue;
    nearest = address - pointer;
    found = &parameter;
  }
  return found;
}

}  // namespace

Explanation explain_host_pointer(const BadAccess& access, const std::string& did) {
  const Array* parameter = parameter_behind(*access.warp.grid->kernel, access.address);
  if (parameter != nullptr && parameter->label.elements == "references") {
    return {"kernel parameter passed by reference",
            fmt::format("{} through `{}`, a reference to an object on the host, which a kernel "
                        "cannot reach.",
                        did, parameter->label.name),
            "Pass it by value: without the &, the launch copies the object to the device. For a "
            "result, pass a pointer to device memory."};
  }
  return {"host pointer in a kernel",
          did + " through a pointer to host memory, which a kernel cannot reach.",
          "Pass the pointer that cudaMalloc gave, or for a __device__ variable, "
          "cudaGetSymbolAddress. A pointer inside a struct or a table must be a device pointer "
          "too: cudaMemcpy does not follow it."};
}

}  // namespace sim
