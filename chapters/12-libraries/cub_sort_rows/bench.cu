#include <climits>
#include <cub/device/device_segmented_radix_sort.cuh>

#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

struct RowOffset {
  int cols;
  __device__ int operator()(std::size_t row) const { return row * cols; }
};

/// A value's place is the number of those in its row that come before it.
__global__ void place_by_rank(const int* in, int* out, std::size_t n, int cols) {
  for (std::size_t index = first_cell(); index < n; index += grid_size()) {
    const std::size_t first = index - index % cols;
    std::size_t place = first;
    for (std::size_t other = first; other < first + cols; ++other) {
      place += in[other] < in[index] || (in[other] == in[index] && other < index);
    }
    out[place] = in[index];
  }
}

void describe_row_sort(Trial& trial, const Size& size) {
  const int n = size.side;
  const int cols = std::min(n, 1024);
  const int rows = n / cols;
  const int* in = trial.input<int>("in", n, Between<int>{INT_MIN, INT_MAX});
  int* out = trial.output<int>("out", n, [=](int* wanted) {
    place_by_rank<<<blocks_for(n), block_size>>>(in, wanted, n, cols);
  });
  trial.call(in, out, rows, cols);
  trial.bytes = 2.0 * n * sizeof(int);

  int* offsets = trial.scratch<int>(rows + 1);
  tabulate(offsets, rows + 1, RowOffset{cols});
  trial.library_with_scratch([=](void* scratch, std::size_t& bytes) {
    return cub::DeviceSegmentedRadixSort::SortKeys(scratch, bytes, in, out, n, rows, offsets,
                                                   offsets + 1);
  });
}

Benchmark bench::declare() {
  return {"Sort ints in rows of 1,024",
          {"cub::DeviceSegmentedRadixSort", ""},
          {length(1 << 25)},
          describe_row_sort};
}
