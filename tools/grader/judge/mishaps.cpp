#include "grader/judge/mishaps.hpp"

#include <fmt/format.h>

#include <cstring>
#include <stdexcept>

#include "harness/api/finding.hpp"
#include "process/sandbox/sandbox.hpp"

namespace harness {

sim::Finding early_end(const process::Ending& ending) {
  if (ending.limit != process::Limit::none) {
    return make_finding(
        "limit", "over a limit",
        fmt::format("The program was stopped because it {}.", process::words_for(ending.limit)),
        "Look for a loop that never stops allocating, writing or starting things.");
  }
  if (ending.timed_out) {
    return make_finding("timeout", "timeout", "The function or its kernels did not finish in time.",
                        "A loop never ends, or the code waits for something that never happens.");
  }
  if (ending.signal != 0) {
    return make_finding("crash", "crash",
                        fmt::format("The program was stopped by signal {} ({}).", ending.signal,
                                    strsignal(ending.signal)),
                        "Host code used a bad pointer, such as a device pointer, or aborted.");
  }
  return make_finding(
      "crash", "the program exited",
      fmt::format("The program exited with status {} before the function returned.", ending.status),
      ending.status == 0 ? "Return from the function: do not call exit()."
                         : "A check in the code failed and called exit().");
}

sim::Finding cuda_error(ReplyEnd::Stage stage, const std::string& name, const std::string& text) {
  if (name == "cudaErrorNoKernelImageForDevice" || name == "cudaErrorUnsupportedPtxVersion") {
    throw std::runtime_error(fmt::format(
        "this GPU cannot run what nvcc built ({}). Update the driver or the toolkit", text));
  }
  const std::string error = fmt::format("{} ({})", name, text);
  if (stage == ReplyEnd::Stage::collecting) {
    return make_finding("cuda-error", "the buffers are gone",
                        "Reading the results back failed with " + error + '.',
                        "The buffers are the caller's: do not free them or reset the device.");
  }
  const auto kind = [&] {
    if (name == "cudaErrorIllegalAddress") return "out-of-bounds";
    if (name == "cudaErrorMisalignedAddress") return "misaligned";
    if (name == "cudaErrorInvalidConfiguration") return "bad-launch";
    return name == "cudaErrorAssert" ? "assert" : "cuda-error";
  }();
  return make_finding(kind, "CUDA error", "The function left the error " + error + " behind.",
                      "Check every CUDA call to find the one that failed.");
}

sim::Finding written_guard_band(const Allocation& allocation) {
  return make_finding(
      "out-of-bounds", "out-of-bounds write",
      fmt::format("Memory just outside `{}` was written. It holds {} {}.", allocation.name,
                  allocation.bytes / allocation.element_bytes, allocation.elements),
      "An index or the size of a copy runs past the end.");
}

sim::Finding garbled_reply() {
  return make_finding("crash", "crash", "The program damaged the harness's connection to it.",
                      "Host code wrote to memory or to a file that is not its own.");
}

}  // namespace harness
