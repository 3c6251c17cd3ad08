#include <cub/device/device_segmented_reduce.cuh>

#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

/// The first segment has `head` values more than its share. The others vary round theirs.
struct Start {
  int n;
  int segments;
  int head;

  __device__ int operator()(int segment) const {
    if (segment == 0 || segment == segments) return segment == 0 ? 0 : n;
    const int share = (n - head) / segments;
    return head + segment * share + Drawn<Between<int>>{{0, share}, 1}(segment);
  }
};

struct SegmentSum {
  const int* values;
  const int* starts;

  __device__ int operator()(int segment) const {
    int sum = 0;
    for (int index = starts[segment]; index < starts[segment + 1]; ++index) sum += values[index];
    return sum;
  }
};

void describe_sums(Trial& trial, const Size& size) {
  constexpr int mean_length = 64;
  const int n = size.side;
  const int segments = n / mean_length;
  const int head = size.flavor == "skewed" ? n / 16 : 0;
  const int* values = trial.input<int>("values", n, Between<int>{-15, 15});
  const int* starts = trial.input_by_rule<int>("starts", segments + 1, Start{n, segments, head});
  int* sums = trial.output<int>("sums", segments, [=](int* wanted) {
    tabulate(wanted, segments, SegmentSum{values, starts});
  });
  trial.call(values, starts, sums, n, segments);
  trial.bytes = (n + 2.0 * segments) * sizeof(int);
  trial.library_with_scratch([=](void* scratch, std::size_t& bytes) {
    return cub::DeviceSegmentedReduce::Sum(scratch, bytes, values, sums, segments, starts,
                                           starts + 1);
  });
}

Benchmark bench::declare() {
  return {"Sum segments of ints",
          {"cub::DeviceSegmentedReduce", ""},
          {length(1 << 26).with("even"), length(1 << 26).with("skewed")},
          describe_sums};
}
