#include <cuda_occupancy.h>
#include <doctest/doctest.h>

#include "engine/target.hpp"
#include "test_device.hpp"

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

TEST_CASE("a launch reports what its blocks take of a multiprocessor") {
  const Outcome outcome =
      run_ptx("st.shared.u32 [tile], %t;", {.declarations = ".shared .align 4 .b8 tile[20000];"});
  const sim::Launch& launch = outcome.report.launches.at(0);
  CHECK(launch.shared_bytes == 20'000);
  CHECK(launch.multiprocessors == 40);
  CHECK(launch.warp_slots == 32);
  CHECK(launch.resident_blocks == 3);
}

TEST_CASE("a lane is idle in each instruction that its warp runs without it") {
  const auto launch_of = [](const std::string& body, unsigned threads) {
    return run_ptx(body, {.threads = threads}).report.launches.at(0);
  };
  const std::string store = "st.u32 [%mine], %t; ";
  CHECK(launch_of(store, 64).idle_lanes == 0);
  const sim::Launch part = launch_of(store, 20);
  CHECK(part.instructions > 0);
  CHECK(part.idle_lanes == 12 * part.instructions);

  const std::string skip = "setp.ge.u32 %p0, %t, 8; @%p0 bra past; ";
  const auto idle_in = [&](const std::string& side) {
    return launch_of(skip + side + "past: " + store, 32).idle_lanes;
  };
  CHECK(idle_in(store + store) - idle_in(store) == 24);
  const auto loop = [](const std::string& passes) {
    return "mov.u32 %r0, 0; again: add.u32 %r0, %r0, 1; setp.lt.u32 %p1, %r0, " + passes +
           "; @%p1 bra again; ";
  };
  CHECK(idle_in(loop("15")) - idle_in(loop("5")) == 10 * 3 * 24);
}
