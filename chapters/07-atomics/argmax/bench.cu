#include <cub/device/device_reduce.cuh>
#include <cub/version.cuh>

#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

/// The first of the largest among cell `first` and every `stride`-th after it.
struct StridedBest {
  const float* values;
  std::size_t count;
  std::size_t stride;

  __device__ int operator()(std::size_t first) const {
    std::size_t best = first;
    for (std::size_t index = first; index < count; index += stride) {
      if (values[index] > values[best]) best = index;
    }
    return best;
  }
};

struct BestCandidate {
  const float* values;
  const int* candidates;
  int count;

  __device__ int operator()(std::size_t /*index*/) const {
    int best = candidates[0];
    for (int place = 1; place < count; ++place) {
      const int other = candidates[place];
      const bool wins_tie = values[other] == values[best] && other < best;
      if (values[other] > values[best] || wins_tie) best = other;
    }
    return best;
  }
};

void describe_argmax(Trial& trial, const Size& size) {
  const int n = size.side;
  const float* values = trial.input<float>("values", n, Floats());
  const int parts = std::min(n, 16'384);
  int* candidates = trial.scratch<int>(parts);
  int* position = trial.output<int>("position", 1, [=](int* wanted) {
    tabulate(candidates, parts, StridedBest{values, size.cells(), static_cast<std::size_t>(parts)});
    tabulate(wanted, 1, BestCandidate{values, candidates, parts});
  });
  trial.call(values, position, n);
  trial.bytes = 1.0 * n * sizeof(float);
#if CUB_VERSION >= 200800
  float* largest = trial.scratch<float>(1);
  trial.library_with_scratch([=](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::ArgMax(scratch, bytes, values, largest, position, n);
  });
#else
  auto* best = trial.scratch<cub::KeyValuePair<int, float> >(1);
  trial.library_with_scratch([=](void* scratch, std::size_t& bytes) {
    require(cub::DeviceReduce::ArgMax(scratch, bytes, values, best, n));
    if (scratch == nullptr) return cudaSuccess;
    return cudaMemcpyAsync(position, &best->key, sizeof(int), cudaMemcpyDeviceToDevice);
  });
#endif
}

Benchmark bench::declare() {
  return {"Find the largest float", {"cub::DeviceReduce", ""}, {length(1 << 28)}, describe_argmax};
}
