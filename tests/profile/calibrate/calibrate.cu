// Measures the constants of the timing model on the card that it runs on, and prints them as a file
// for tools/device/timing/cards/. It takes a few seconds, and 2 GB of the card's memory.
//
//   nvcc -gencode=arch=compute_90a,code=sm_90a -O2 --extended-lambda calibrate.cu -o calibrate
#include "async_proxy.cuh"
#include "launches.cuh"
#include "memory.cuh"
#include "multiprocessor.cuh"

int main() {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, 0));
  Card card;
  card.multiprocessors = properties.multiProcessorCount;
  check(cudaMalloc(&card.pool, pool_bytes));
  check(cudaMemset(card.pool, 0, pool_bytes));
  card.hertz = measure_hertz(card);

  std::printf("// Printed by tests/profile/calibrate/ on an %s, with CUDA %d.%d.\n",
              properties.name, CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
  measure_launches(card);
  measure_pipes(card);
  measure_warpgroups(card);
  measure_bulk_copies(card);
  measure_shared_and_constant_memory(card);
  measure_waits(card);
  MemoryBenchmarks memory(card);
  memory.measure_l1();
  memory.measure_l2();
  memory.measure_dram();
  measure_bus(card);
  check(cudaFree(card.pool));
}
