#include <cuda_occupancy.h>
#include <doctest/doctest.h>

#include "engine/target.hpp"

namespace {

int toolkits_answer(const sim::Target& target, const sim::BlockNeeds& block) {
  cudaOccDeviceProp card;
  card.computeMajor = target.compute_capability / 10;
  card.computeMinor = target.compute_capability % 10;
  card.maxThreadsPerBlock = sim::most_threads_per_block;
  card.maxThreadsPerMultiprocessor = target.threads_per_multiprocessor;
  card.regsPerBlock = card.regsPerMultiprocessor = target.registers_per_multiprocessor;
  card.warpSize = sim::warp_size;
  card.sharedMemPerBlock = target.shared_bytes_per_block;
  card.sharedMemPerMultiprocessor = target.shared_bytes_per_multiprocessor;
  card.sharedMemPerBlockOptin = target.most_shared_bytes_per_block();
  card.reservedSharedMemPerBlock = target.reserved_shared_bytes_per_block;
  card.numSms = target.multiprocessors;
  cudaOccFuncAttributes kernel;
  kernel.maxThreadsPerBlock = sim::most_threads_per_block;
  kernel.numRegs = static_cast<int>(block.registers);
  kernel.sharedSizeBytes = block.shared_bytes;
  const cudaOccDeviceState state;
  cudaOccResult result{};
  REQUIRE(cudaOccMaxActiveBlocksPerMultiprocessor(&result, &card, &kernel, &state,
                                                  static_cast<int>(block.threads),
                                                  0) == CUDA_OCC_SUCCESS);
  return result.activeBlocksPerMultiprocessor;
}

}  // namespace

TEST_CASE("occupancy is what the toolkit's calculator gives") {
  for (const int capability : {75, 80, 90}) {
    const sim::Target& target = sim::target_for(capability);
    for (std::uint64_t threads = 1; threads <= 1024; threads += 31) {
      for (std::uint64_t registers = 4; registers < 256; registers += 7) {
        for (const std::uint64_t shared_bytes : {0, 1, 4223, 4225, 21'800, 49'152}) {
          const sim::BlockNeeds block{threads, registers, shared_bytes};
          REQUIRE(target.resident_blocks_per_multiprocessor(block) ==
                  toolkits_answer(target, block));
        }
      }
    }
  }
}
