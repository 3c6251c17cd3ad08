#include <climits>
#include <cub/device/device_radix_sort.cuh>

#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

/// One step of a bitonic sort, which shares nothing with a radix sort. `n` is a power of two.
__global__ void order_pairs(unsigned* keys, std::size_t n, std::size_t run, std::size_t distance) {
  for (std::size_t index = first_cell(); index < n; index += grid_size()) {
    if ((index & distance) != 0) continue;
    const unsigned first = keys[index];
    const unsigned second = keys[index + distance];
    const bool ascends = (index & run) == 0;
    if ((first > second) != ascends) continue;
    keys[index] = second;
    keys[index + distance] = first;
  }
}

void describe_sort(Trial& trial, const Size& size) {
  constexpr int all_bits = 32;
  const std::size_t n = size.cells();
  const unsigned* in = trial.input<unsigned>("in", n, Between<unsigned>{0, UINT_MAX});
  unsigned* out = trial.output<unsigned>("out", n, [=](unsigned* wanted) {
    tabulate(wanted, n, SameAs<unsigned>{in});
    for (std::size_t run = 2; run <= n; run *= 2) {
      for (std::size_t distance = run / 2; distance > 0; distance /= 2) {
        order_pairs<<<blocks_for(n), block_size>>>(wanted, n, run, distance);
      }
    }
  });
  trial.call(in, out, size.side, all_bits);
  trial.bytes = 2.0 * n * sizeof(unsigned);
  trial.library_with_scratch([=](void* scratch, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, size.side);
  });
}

Benchmark bench::declare() {
  return {"Sort 32-bit keys", {"cub::DeviceRadixSort", ""}, {length(1 << 26)}, describe_sort};
}
