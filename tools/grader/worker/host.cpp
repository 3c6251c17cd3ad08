// On the simulator, the only process that runs a student's code. Its device is the worker, which
// holds the grader's channel, the report and the device's buffers.
#include <cuda_runtime_api.h>

#include "grader/worker/answer_entry.hpp"
#include "runtime/jobs.hpp"

int main(int count, char** arguments) {
  if (count != 2) return 2;
  sim::await_job(0);
  const harness::Entry entry = harness::load_answer(arguments[1]);
  for (std::uint64_t outcome = entry == nullptr ? 1 : 0;; outcome = cudaGetLastError()) {
    std::fflush(nullptr);
    const std::uint64_t* words = sim::await_job(outcome);
    if (entry == nullptr) return 2;
    entry(words);
  }
}
