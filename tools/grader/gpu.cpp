#include "grader/gpu.hpp"

#include <cstdlib>

#include "grader/worker/protocol.hpp"
#include "process/process.hpp"
#include "support/text.hpp"

namespace harness {

std::string gpu_architecture(const Manifest& manifest) {
  const Toolchain& toolchain = manifest.toolchain;
  process::Process probe({{toolchain.gpu_worker, "--probe"}});
  const process::Ending ending = probe.wait();
  const process::Output answer = probe.take_output();
  if (ending.status == skipped_status) throw NoGpu();
  if (!ending.succeeded()) {
    throw std::runtime_error("cannot use the GPU: " + support::trimmed(answer.err) +
                             ". Check that the driver is as new as the toolkit");
  }
  const long card = std::strtol(answer.out.c_str(), nullptr, 10);
  if (manifest.exercise.architecture == support::hopper_architecture) {
    if (card == 90) return support::hopper_architecture;
    throw NoHopper("this exercise needs a Hopper GPU, such as an H100, and this one is sm_" +
                   std::to_string(card) + ". Use the simulator: --backend sim");
  }

  const process::Captured nvcc = process::run_captured({{toolchain.nvcc, "--list-gpu-code"}});
  long nearest = 0;
  for (const std::string& line : support::split_lines(nvcc.out)) {
    const long known = line.starts_with("sm_") ? std::strtol(&line[3], nullptr, 10) : 0;
    if (known <= card && known > nearest) nearest = known;
  }
  if (nearest == 0) {
    throw std::runtime_error("this GPU (sm_" + std::to_string(card) +
                             ") is too old for this nvcc. Use CUDA 12, or --backend sim");
  }
  // For a card newer than the toolkit, the driver finishes the job from PTX.
  return (nearest == card ? "sm_" : "compute_") + std::to_string(nearest);
}

}  // namespace harness
